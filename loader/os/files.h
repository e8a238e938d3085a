// Files and folders. Paths are UTF-8 on every system.

#ifndef SWITCHYARD_LOADER_OS_FILES_H_
#define SWITCHYARD_LOADER_OS_FILES_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::os {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

inline constexpr char kListSeparator = kIsWindows ? ';' : ':';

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

// Whether it means the same in every working folder.
bool IsAbsolute(std::string_view path);

std::string_view FileNameOf(std::string_view path);

// Without the last separator, and "." for a bare name.
std::string_view FolderOf(std::string_view path);

Text JoinPath(std::string_view folder, std::string_view name);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_FILES_H_
