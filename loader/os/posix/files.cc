// Implements the operations on files and folders of files.h with POSIX calls.

#include "loader/os/files.h"

#include <dirent.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "loader/base/strings.h"
#include "loader/os/posix/input_file.h"

namespace switchyard::os {

FileResult FailureOf(int error) {
  // Most files that the loader looks for are absent, and strerror would search the locale's message
  // catalogues each time.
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

Text RealPath(const char* path) {
  char resolved[PATH_MAX];
  return Text(realpath(path, resolved) != nullptr ? resolved : "");
}

void MakeFolder(const char* path) { mkdir(path, 0777); }

void RemoveFolder(const char* path) { rmdir(path); }

void RemoveFile(const char* path) { unlink(path); }

void AppendToFile(const char* path, std::string_view content) {
  const NoCancellation no_cancellation;
  const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return;
  [[maybe_unused]] const ssize_t written = write(file, content.data(), content.size());
  close(file);
}

bool IsAbsolute(std::string_view path) { return StartsWith(path, "/"); }

}  // namespace switchyard::os
