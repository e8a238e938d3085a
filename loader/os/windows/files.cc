// Implements the operations on files and folders of files.h on Windows. Each path is converted to
// an absolute UTF-16 path, so that long paths work.

#include "loader/os/files.h"

#include "loader/base/strings.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

bool MeansAbsent(DWORD error) {
  return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ||
         error == ERROR_INVALID_NAME;
}

FileResult Failure(DWORD error) {
  FileStatus status = FileStatus::kUnreadable;
  if (MeansAbsent(error)) status = FileStatus::kAbsent;
  if (error == ERROR_ACCESS_DENIED) status = FileStatus::kDenied;
  return {status, DescribeError(error)};
}

FileResult ReadOpenFile(HANDLE file, size_t limit, Text& content) {
  BY_HANDLE_FILE_INFORMATION info = {};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &info) ||
      (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
    return {FileStatus::kWrongKind, Text("not a regular file")};
  }
  const size_t size = info.nFileSizeHigh != 0 ? limit : std::min<size_t>(info.nFileSizeLow, limit);
  char* room = content.Extend(size);
  if (room == nullptr) return Failure(ERROR_NOT_ENOUGH_MEMORY);
  DWORD count = 0;
  if (!::ReadFile(file, room, static_cast<DWORD>(size), &count, nullptr)) {
    return Failure(GetLastError());
  }
  content.Truncate(count);
  return {};
}

}  // namespace

FileResult ReadFile(const char* path, size_t limit, Text& content) {
  const Wide full = FullPath(path);
  // FILE_FLAG_BACKUP_SEMANTICS lets a folder be opened, so that it can be reported as not a regular
  // file.
  HANDLE file = CreateFileW(full.c_str(), GENERIC_READ,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return Failure(GetLastError());
  FileResult result = ReadOpenFile(file, limit, content);
  CloseHandle(file);
  return result;
}

FileResult ListFolder(const char* path, void (*visit)(std::string_view name, void* context),
                      void* context) {
  const Wide folder = FullPath(path);
  const DWORD attributes = GetFileAttributesW(folder.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return Failure(GetLastError());
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
    return {FileStatus::kWrongKind, Text("not a folder")};
  }
  const Wide pattern = FullPath(JoinPath(path, "*"));
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(pattern.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return Failure(GetLastError());
  do {
    visit(ToUtf8(entry.cFileName), context);
  } while (FindNextFileW(search, &entry));
  FindClose(search);
  return {};
}

bool MayExist(const char* path) {
  const Wide full = FullPath(path);
  return GetFileAttributesW(full.c_str()) != INVALID_FILE_ATTRIBUTES ||
         !MeansAbsent(GetLastError());
}

Text RealPath(const char* path) { return ToUtf8(FullPath(path).c_str()); }

void MakeFolder(const char* path) { CreateDirectoryW(FullPath(path).c_str(), nullptr); }

void RemoveFolder(const char* path) { RemoveDirectoryW(FullPath(path).c_str()); }

void RemoveFile(const char* path) { DeleteFileW(FullPath(path).c_str()); }

void AppendToFile(const char* path, std::string_view content) {
  HANDLE file = CreateFileW(FullPath(path).c_str(), FILE_APPEND_DATA,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return;
  DWORD written = 0;
  WriteFile(file, content.data(), static_cast<DWORD>(content.size()), &written, nullptr);
  CloseHandle(file);
}

bool IsAbsolute(std::string_view path) {
  const std::string_view after_drive = Head(Tail(path, 1), 2);
  return after_drive == ":\\" || after_drive == ":/" || StartsWith(path, "\\\\") ||
         StartsWith(path, "//");
}

}  // namespace switchyard::os
