#include "loader/os/files.h"

#include <dirent.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstring>

#include "loader/os/linux/input_file.h"

namespace switchyard::os {

FileResult FailureOf(int error) {
  // Most files are absent, and strerror would search the locale's catalogues for each.
  if (error == ENOENT) return {FileStatus::kAbsent, Text("No such file or directory")};
  FileStatus status = FileStatus::kUnreadable;
  if (error == EACCES) status = FileStatus::kDenied;
  if (error == ENOTDIR) status = FileStatus::kWrongKind;
  return {status, Text(std::strerror(error))};
}

FileResult ReadFile(const char* path, size_t limit, Text& content) {
  const InputFile file(path);
  if (!file.opened()) return FailureOf(errno);
  if (!file.regular()) return {FileStatus::kWrongKind, Text("not a regular file")};
  const size_t size = std::min(file.size(), limit);
  char* room = content.Extend(size);
  if (room == nullptr) return FailureOf(ENOMEM);
  const ssize_t count = file.ReadAt(0, room, size);
  if (count < 0) return FailureOf(errno);
  content.Truncate(static_cast<size_t>(count));
  return {};
}

void AppendProcFile(const char* path, Text& text) {
  // The status of a process in hundreds of groups is this long.
  constexpr size_t kLongest = size_t{16} * 1024;
  const InputFile file(path);
  const size_t size_before = text.size();
  char* room = file.opened() ? text.Extend(kLongest) : nullptr;
  if (room != nullptr)
    text.Truncate(size_before + std::max<ssize_t>(file.ReadAt(0, room, kLongest), 0));
}

bool IsWithinFileSizeLimit(size_t size) {
  rlimit limit = {};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

FileResult ListFolder(const char* path, void (*visit)(std::string_view name, void* context),
                      void* context) {
  const NoCancellation no_cancellation;
  DIR* folder = opendir(path);
  if (folder == nullptr) return FailureOf(errno);
  while (const dirent* entry = readdir(folder)) visit(entry->d_name, context);
  closedir(folder);
  return {};
}

bool MayExist(const char* path) {
  const InputFile file(path);
  return file.opened() || (errno != ENOENT && errno != ENOTDIR);
}

}  // namespace switchyard::os
