// Reads what the Linux kernel reports about this process: files in /proc, and the limit on file
// sizes.

#ifndef SWITCHYARD_LOADER_OS_LINUX_KERNEL_FILES_H_
#define SWITCHYARD_LOADER_OS_LINUX_KERNEL_FILES_H_

#include <cstdint>

#include "loader/base/text.h"

namespace switchyard::os {

// Appends the content of a small file of /proc. ReadFile cannot do that, because such a file
// reports a size of zero. Nothing is appended on failure.
void AppendProcFile(const char* path, Text& text);

// Whether a file of this size is within `ulimit -f`. Exceeding that limit raises a signal that
// would kill the program.
bool IsWithinFileSizeLimit(uint64_t size);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_LINUX_KERNEL_FILES_H_
