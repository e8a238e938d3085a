// Files and folders. Paths are UTF-8 on every system.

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
  Text error;  // The system's words.
};

// Reads the first `limit` bytes of a regular file, after links. Never waits on a pipe or device.
FileResult ReadFile(const char* path, size_t limit, Text& content);

// Calls `visit` with the name of everything in a folder, in no order.
FileResult ListFolder(const char* path, void (*visit)(std::string_view name, void* context),
                      void* context);

// False only when nothing is there for certain.
bool MayExist(const char* path);

// The absolute path, after links on POSIX systems. Empty if it cannot be found.
Text RealPath(const char* path);

// These may fail, and then do nothing. A folder is removed only if it is empty.
void MakeFolder(const char* path);
void RemoveFolder(const char* path);
void RemoveFile(const char* path);

// Adds to a file that exists, in one piece even if other processes add to it too. It may fail.
void AppendToFile(const char* path, std::string_view content);

// Whether it means the same in every working folder.
bool IsAbsolute(std::string_view path);

bool IsSameFileName(std::string_view left, std::string_view right);

std::string_view FileNameOf(std::string_view path);

// Without the last separator, and "." for a bare name.
std::string_view FolderOf(std::string_view path);

Text JoinPath(std::string_view folder, std::string_view name);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_FILES_H_
