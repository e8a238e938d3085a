// Keeps the loader's files in %LOCALAPPDATA%\Switchyard on Windows. A held file is one that its
// creator keeps open for writing.

#include "loader/os/state_files.h"

#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/windows/file_attributes.h"

namespace switchyard::os {
namespace {

// While the handle is open, nobody else can open the file for writing, but the file can be renamed
// and removed.
HANDLE CreateForWriting(const Text& path) {
  HANDLE file = CreateFileW(FullPath(path).c_str(), GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, CREATE_NEW, 0, nullptr);
  return file != INVALID_HANDLE_VALUE ? file : nullptr;
}

}  // namespace

Text StateFolderPath() {
  Text folder;
  ReadVariable("LOCALAPPDATA", folder);
  return IsAbsolute(folder) ? JoinPath(folder, "Switchyard") : Text();
}

// The folder inherits the access list of the user's profile, so its owner needs no check.
bool IsOwnFolder(const Text& path) {
  return !path.empty() && (AttributesOf(path).dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool MakeOwnFolder(const Text& path) {
  if (path.empty()) return false;
  if (!IsOwnFolder(path)) MakeFolder(path.c_str());
  return IsOwnFolder(path);
}

bool WriteNewFile(const Text& path, std::string_view content) {
  HANDLE file = CreateForWriting(path);
  if (file == nullptr) return false;
  DWORD written = 0;
  WriteFile(file, content.data(), static_cast<DWORD>(content.size()), &written, nullptr);
  CloseHandle(file);
  return written == content.size();
}

bool RenameFile(const Text& from, const Text& to) {
  return MoveFileExW(FullPath(from).c_str(), FullPath(to).c_str(), MOVEFILE_REPLACE_EXISTING) !=
         FALSE;
}

uint64_t ModificationTime(const Text& path) { return TicksOf(AttributesOf(path).ftLastWriteTime); }

HeldFile CreateHeldFile(const Text& path) { return CreateForWriting(path); }

void OverwriteHeldFile(HeldFile file, std::string_view content) {
  OVERLAPPED from_start = {};
  DWORD written = 0;
  WriteFile(file, content.data(), static_cast<DWORD>(content.size()), &written, &from_start);
}

void ReleaseHeldFile(HeldFile file) { CloseHandle(file); }

// Opening a file without FILE_SHARE_WRITE fails while another handle has it open for writing.
bool IsHeld(const Text& path) {
  HANDLE file =
      CreateFileW(FullPath(path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                  nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(file);
  return false;
}

}  // namespace switchyard::os
