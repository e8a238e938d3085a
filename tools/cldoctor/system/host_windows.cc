// Answers the questions of host.h on Windows. The functions about owners, permissions and device
// files return fixed answers.

#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

void CheckOwnProcess() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  if (output == nullptr || output == INVALID_HANDLE_VALUE) {
    throw OwnFailure("its standard output is closed");
  }
}

std::string LastError() { return ToString(os::DescribeError(GetLastError())); }

ScratchFolder::ScratchFolder(Size /*size*/) {
  const std::string parent = ToString(
      os::ReadGrowing([](wchar_t* units, DWORD size) { return GetTempPathW(size, units); }));
  path_ = JoinPath(parent, fmt::format("cldoctor-{}-{}", GetCurrentProcessId(), Milliseconds()));
  if (!CreateDirectoryW(os::FullPath(path_).c_str(), nullptr))
    throw OwnFailure(fmt::format("cannot make a folder in {}: {}", parent, LastError()));
}

bool IsUnderWine() {
  return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

bool Exists(const std::string& path) {
  return GetFileAttributesW(os::FullPath(path).c_str()) != INVALID_FILE_ATTRIBUTES;
}

std::string FindProgram(const std::string& command) {
  const os::Wide name(command);
  return ToString(os::ReadGrowing([&](wchar_t* units, DWORD size) {
    return SearchPathW(nullptr, name.c_str(), L".exe", size, units, nullptr);
  }));
}

bool MakeLink(const std::string& /*target*/, const std::string& /*link*/) { return false; }

// Access lists are not read, so advice on Windows leaves it to the user to elevate.
bool CanWrite(const std::string& /*path*/) { return true; }
bool IsOwnedByUser(const std::string& /*path*/) { return true; }
bool IsRoot() { return false; }
std::string OwnerOf(const std::string& /*path*/) { return {}; }
VariableChanges KeepRootOutOfUsersFolders() { return {}; }
std::string UnreadablePartOf(const std::string& /*path*/) { return {}; }

std::optional<DeniedNode> CheckNode(const std::string& /*path*/) { return std::nullopt; }

Strings SystemLibraryFolders() {
  return {ToString(os::ReadGrowing(GetSystemDirectoryW)),
          ToString(os::ReadGrowing(GetWindowsDirectoryW))};
}

}  // namespace switchyard::doctor
