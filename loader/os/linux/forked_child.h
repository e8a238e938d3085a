#ifndef SWITCHYARD_LOADER_OS_LINUX_FORKED_CHILD_H_
#define SWITCHYARD_LOADER_OS_LINUX_FORKED_CHILD_H_

#include <sys/types.h>

#include "loader/os/child.h"

namespace switchyard::os {

// Cuts a fork loose from the program that it is a copy of, does the work, and ends. Every signal
// must be blocked. Inlined, it would have the unwind tables of its caller.
[[noreturn, gnu::noinline]] void RunForkedChild(pid_t parent, ChildWork* work, void* shared);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_FORKED_CHILD_H_
