#include "loader/os/files.h"

#include <dirent.h>

#include <cerrno>
#include <cstring>

#include "loader/os/posix/input_file.h"

namespace switchyard::os {
namespace {

FileResult Failure(int error) {
  FileStatus status = FileStatus::kUnreadable;
  if (error == ENOENT) status = FileStatus::kAbsent;
  if (error == ENOTDIR) status = FileStatus::kWrongKind;
  return {status, Text(std::strerror(error))};
}

}  // namespace

FileResult ReadFile(const char* path, size_t limit, Text& content) {
  const InputFile file(path);
  if (!file.opened()) return Failure(errno);
  if (!file.regular()) return {FileStatus::kWrongKind, Text("not a regular file")};
  const size_t size = std::min(file.size(), limit);
  char* room = content.Extend(size);
  if (room == nullptr) return Failure(ENOMEM);
  const ssize_t count = file.ReadAt(0, room, size);
  if (count < 0) return Failure(errno);
  content.Truncate(static_cast<size_t>(count));
  return {};
}

FileResult ListFolder(const char* path, void (*visit)(std::string_view name, void* context),
                      void* context) {
  DIR* folder = opendir(path);
  if (folder == nullptr) return Failure(errno);
  while (const dirent* entry = readdir(folder)) visit(entry->d_name, context);
  closedir(folder);
  return {};
}

bool MayExist(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

}  // namespace switchyard::os
