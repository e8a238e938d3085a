#include "loader/os/records.h"

#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

constexpr uint64_t kTicksInMillisecond = 10'000;

uint64_t TicksOf(const FILETIME& time) {
  return uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

uint64_t Now() {
  FILETIME now = {};
  GetSystemTimeAsFileTime(&now);
  return TicksOf(now);
}

// Nobody else can open it for writing meanwhile, but it can be renamed and removed.
HANDLE OpenForWriting(const Text& path, DWORD disposition) {
  HANDLE file = CreateFileW(FullPath(path).c_str(), GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, disposition, 0, nullptr);
  return file != INVALID_HANDLE_VALUE ? file : nullptr;
}

// All zero if there is no such file.
WIN32_FILE_ATTRIBUTE_DATA FactsOf(std::string_view path) {
  WIN32_FILE_ATTRIBUTE_DATA facts = {};
  if (!GetFileAttributesExW(FullPath(path).c_str(), GetFileExInfoStandard, &facts)) return {};
  return facts;
}

}  // namespace

Text RuntimeFolder() {
  Text folder;
  ReadVariable("LOCALAPPDATA", folder);
  return IsAbsolute(folder) ? JoinPath(folder, "Switchyard") : Text();
}

Text StateFolder() { return RuntimeFolder(); }

// It has the access list of the user's profile.
bool IsOwnFolder(const Text& path) {
  return !path.empty() && (FactsOf(path).dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

bool MakeOwnFolder(const Text& path, Parents /*parents*/) {
  if (path.empty()) return false;
  if (!IsOwnFolder(path)) CreateDirectoryW(FullPath(path).c_str(), nullptr);
  return IsOwnFolder(path);
}

bool WriteNewFile(const Text& path, std::string_view content) {
  HANDLE file = OpenForWriting(path, CREATE_NEW);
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

void RemoveFile(const Text& path) { DeleteFileW(FullPath(path).c_str()); }

void* CreateHeldFile(const Text& path) { return OpenForWriting(path, CREATE_NEW); }

void ReleaseHeldFile(void* hold) { CloseHandle(hold); }

bool IsAbandoned(const Text& path, unsigned seconds) {
  if (HANDLE file = OpenForWriting(path, OPEN_EXISTING)) return CloseHandle(file) != FALSE;
  const uint64_t made = TicksOf(FactsOf(path).ftLastWriteTime);
  return made != 0 && Now() > made + uint64_t{seconds} * 1000 * kTicksInMillisecond;
}

void AppendLibraryStamp(const char* name, Text& stamp) {
  const Wide wide_name(name);
  const Text found = ReadGrowing([&](wchar_t* units, DWORD size) {
    return SearchPathW(nullptr, wide_name.c_str(), L".dll", size, units, nullptr);
  });
  const WIN32_FILE_ATTRIBUTE_DATA facts = FactsOf(found.empty() ? name : found.view());
  stamp.AppendFormat("{} {};", {facts.nFileSizeLow, TicksOf(facts.ftLastWriteTime)});
}

// The time of the boot, to about a minute, since the two clocks drift.
void AppendBootStamp(Text& stamp) {
  stamp.AppendFormat("{};", {(Now() - GetTickCount64() * kTicksInMillisecond) >> 29});
}

// The records are in the user's own profile. A remote session may have other adapters.
void AppendUserStamp(Text& stamp) {
  DWORD session = 0;
  ProcessIdToSessionId(GetCurrentProcessId(), &session);
  stamp.AppendFormat("{};", {session});
}

// There are no nodes. Each adapter shows among the drivers that discovery finds.
void AppendDeviceStamp(Text& /*stamp*/) {}

// The child is a new process.
void AppendLoadedLibraries(Text& /*stamp*/) {}

void AppendProgramStamp(Text& stamp) {
  Text folders;
  ReadVariable("PATH", folders);
  stamp.Append(folders);
}

}  // namespace switchyard::os
