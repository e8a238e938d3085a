// Reads the first 16 KiB of a file in /proc, and checks a size against the process's limit on file
// sizes.

#include "loader/os/linux/kernel_files.h"

#include <sys/resource.h>

#include "loader/os/posix/input_file.h"

namespace switchyard::os {

void AppendProcFile(const char* path, Text& text) {
  // The status of a process in hundreds of groups is this long.
  constexpr size_t kLongest = size_t{16} * 1024;
  const InputFile file(path);
  const size_t size_before = text.size();
  char* room = file.opened() ? text.Extend(kLongest) : nullptr;
  if (room != nullptr)
    text.Truncate(size_before + std::max<ssize_t>(file.ReadAt(0, room, kLongest), 0));
}

bool IsWithinFileSizeLimit(uint64_t size) {
  rlimit limit = {};
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

}  // namespace switchyard::os
