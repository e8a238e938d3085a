// Implements open files and mappings on Windows. Each mapping keeps a handle of its file, by which
// other processes can tell that the file is mapped.

#include "loader/os/open_file.h"

#include "loader/os/files.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

HANDLE AsHandle(intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

OVERLAPPED At(uint64_t offset) {
  OVERLAPPED position = {};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return position;
}

HANDLE Open(const char* path, DWORD access, DWORD creation) {
  return CreateFileW(FullPath(path).c_str(), access,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, creation, 0,
                     nullptr);
}

HANDLE Open(const char* path, File::Mode mode) {
  constexpr DWORD kBoth = GENERIC_READ | GENERIC_WRITE;
  switch (mode) {
    case File::Mode::kRead:
      return Open(path, GENERIC_READ, OPEN_EXISTING);
    case File::Mode::kUpdate:
      return Open(path, kBoth, OPEN_EXISTING);
    case File::Mode::kUpdateOrCreate:
      return Open(path, kBoth, OPEN_ALWAYS);
    case File::Mode::kCreateNew:
      return Open(path, kBoth, CREATE_NEW);
    case File::Mode::kReplace:
      return Open(path, GENERIC_WRITE, CREATE_ALWAYS);
    case File::Mode::kWriteOrCreate:
      return Open(path, GENERIC_WRITE, OPEN_ALWAYS);
  }
  return INVALID_HANDLE_VALUE;
}

bool Write(HANDLE file, std::string_view bytes, OVERLAPPED* position) {
  DWORD done = 0;
  return WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &done, position) &&
         done == bytes.size();
}

}  // namespace

void Unmap(Mapping& mapping) {
  const Mapping old = std::exchange(mapping, {});
  if (old.address == nullptr) return;
  UnmapViewOfFile(old.address);
  CloseHandle(old.windows_handle);
}

// This uses the mapping's own handle. If Windows killed this thread at exit, a newly opened handle
// would never be closed, and would keep the file open.
bool WriteToMappedFile(const Mapping& mapping, const char* /*path*/, uint64_t offset,
                       std::string_view bytes) {
  OVERLAPPED position = At(offset);
  return Write(mapping.windows_handle, bytes, &position);
}

// Each mapping keeps a handle of its file, so a mapped file cannot be opened for exclusive access.
bool IsMapped(const char* path) {
  HANDLE file = CreateFileW(FullPath(path).c_str(), GENERIC_READ, /*dwShareMode=*/0, nullptr,
                            OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(file);
  return false;
}

File::File(const char* path, Mode mode) : handle_(reinterpret_cast<intptr_t>(Open(path, mode))) {}

File::~File() {
  if (opened()) CloseHandle(AsHandle(handle_));
}

bool File::IsRegular() const { return GetFileType(AsHandle(handle_)) == FILE_TYPE_DISK; }

uint64_t File::Size() const {
  LARGE_INTEGER size;
  return GetFileSizeEx(AsHandle(handle_), &size) ? size.QuadPart : 0;
}

bool File::ReadAt(uint64_t offset, void* out, size_t count) const {
  OVERLAPPED position = At(offset);
  DWORD done = 0;
  return ReadFile(AsHandle(handle_), out, static_cast<DWORD>(count), &done, &position) &&
         done == count;
}

bool File::WriteAt(uint64_t offset, std::string_view bytes) const {
  OVERLAPPED position = At(offset);
  return Write(AsHandle(handle_), bytes, &position);
}

bool File::WriteToStream(std::string_view bytes) const {
  return Write(AsHandle(handle_), bytes, nullptr);
}

void File::Truncate(uint64_t size) const {
  LARGE_INTEGER end;
  end.QuadPart = static_cast<LONGLONG>(size);
  if (SetFilePointerEx(AsHandle(handle_), end, nullptr, FILE_BEGIN))
    SetEndOfFile(AsHandle(handle_));
}

// A lock on Windows blocks readers too, so this locks a byte far past any data.
void File::Lock() const {
  OVERLAPPED position = At(uint64_t{1} << 62);
  LockFileEx(AsHandle(handle_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &position);
}

Mapping File::Map(size_t size) const {
  HANDLE section = CreateFileMappingW(AsHandle(handle_), nullptr, PAGE_READWRITE, 0,
                                      static_cast<DWORD>(size), nullptr);
  if (section == nullptr) return {};
  Mapping mapping = {static_cast<char*>(MapViewOfFile(section, FILE_MAP_WRITE, 0, 0, size)), size};
  CloseHandle(section);
  if (mapping.address == nullptr) return {};
  DuplicateHandle(GetCurrentProcess(), AsHandle(handle_), GetCurrentProcess(),
                  &mapping.windows_handle, 0, FALSE, DUPLICATE_SAME_ACCESS);
  return mapping;
}

bool Resolve(const char* path, Path& resolved) {
  resolved.Clear();
  resolved.Append(RealPath(path));
  return resolved.size() != 0;
}

void ListFolderWithoutHeap(const char* folder, void (*visit)(std::string_view name, void* context),
                           void* context) {
  ListFolder(folder, visit, context);
}

}  // namespace switchyard::os
