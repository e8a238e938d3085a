// Declares basic operations on files, folders and paths. Paths are UTF-8 on every system.

#ifndef SWITCHYARD_LOADER_OS_FILES_H_
#define SWITCHYARD_LOADER_OS_FILES_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "loader/os/conventions.h"

namespace switchyard::os {

enum class FileStatus : uint8_t { kOk, kAbsent, kWrongKind, kDenied, kUnreadable };

struct FileResult {
  FileStatus status = FileStatus::kOk;
  Text error;  // The system's error message.
};

// Reads the first `limit` bytes of a regular file, following links. It never blocks on a pipe or
// device.
FileResult ReadFile(const char* path, size_t limit, Text& content);

// Calls `visit` with the name of each entry of a folder, in no particular order.
FileResult ListFolder(const char* path, void (*visit)(std::string_view name, void* context),
                      void* context);

// Returns false only if it is certain that nothing exists at the path.
bool MayExist(const char* path);

// Returns the absolute path, with links resolved on POSIX systems. The result is empty on failure.
Text RealPath(const char* path);

// These three do nothing if they fail. A folder is removed only if it is empty.
void MakeFolder(const char* path);
void RemoveFolder(const char* path);
void RemoveFile(const char* path);

// Appends to an existing file. The content stays in one piece even if other processes append too. A
// failure is ignored.
void AppendToFile(const char* path, std::string_view content);

// Whether the path means the same file in every working folder.
bool IsAbsolute(std::string_view path);

bool IsSameFileName(std::string_view left, std::string_view right);

std::string_view FileNameOf(std::string_view path);

// Returns the path's folder without the last separator, or "." for a bare name.
std::string_view FolderOf(std::string_view path);

Text JoinPath(std::string_view folder, std::string_view name);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_FILES_H_
