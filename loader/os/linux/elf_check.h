#ifndef SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_
#define SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_

#include "loader/base/verdict.h"

namespace switchyard::os {

// Finds the files that dlopen handles badly. It waits forever on a pipe, dies of SIGBUS on a
// library that was cut short, and reports one for another processor as missing.
bool IsSafeToOpen(const char* path, Outcome& failure);

// Whether a search for a library would end at this file. It passes over those for other processors.
bool WouldBeChosen(const char* path);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_
