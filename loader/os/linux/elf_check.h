// Declares the check of a file's ELF header that the search for a library uses.

#ifndef SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_
#define SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_

namespace switchyard::os {

// Whether the dynamic linker's search for a library would stop at this file. The search skips files
// that were built for another processor.
bool WouldBeChosen(const char* path);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_ELF_CHECK_H_
