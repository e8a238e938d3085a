// Finds and opens an OpenCL loader for cldoctor's probe on Windows, and works around Wine's
// replacement of OpenCL.dll with its own.

#include "loader/os/windows/wide.h"

// This header needs windows.h, so it comes after it.
#include <tlhelp32.h>

#include "loader/os/other_loader.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

// Windows' own search would start in the probe's folder, which other programs do not search.
Text FindSystemLoader() {
  Text user_path;
  ReadVariable("PATH", user_path);
  const Wide folders(Format("{};{};{}", {ReadGrowing(GetSystemDirectoryW),
                                         ReadGrowing(GetWindowsDirectoryW), user_path}));
  return ReadGrowing([&](wchar_t* units, DWORD size) {
    return SearchPathW(folders.c_str(), L"OpenCL.dll", nullptr, size, units, nullptr);
  });
}

}  // namespace

Library OpenLoader(Text& path, Text& error) {
  if (path.empty()) path = FindSystemLoader();
  if (path.empty()) return nullptr;
  Outcome failure;
  Library loader = OpenLibrary(path.c_str(), failure);
  error = std::move(failure.detail);
  return loader;
}

// Wine recognises the DLL by its file's name, so it does not replace a copy that has another name.
Library UndoWineSwap(Library opened, const Text& path) {
  constexpr std::string_view kMark = "Wine builtin DLL";
  const char* after_dos_header = static_cast<const char*>(opened) + sizeof(IMAGE_DOS_HEADER);
  if (std::string_view(after_dos_header, kMark.size()) != kMark) return opened;
  wchar_t folder[MAX_PATH];
  wchar_t copy[MAX_PATH];
  if (GetTempPathW(MAX_PATH, folder) == 0 || GetTempFileNameW(folder, L"ocl", 0, copy) == 0 ||
      !CopyFileW(FullPath(path).c_str(), copy, FALSE)) {
    return opened;
  }
  SetFileAttributesW(copy, FILE_ATTRIBUTE_NORMAL);
  // This handle stays open, so the copy is deleted when the process ends, however it ends.
  CreateFileW(copy, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
              FILE_FLAG_DELETE_ON_CLOSE, nullptr);
  return LoadLibraryW(copy);
}

void ListLoadedLibraries(void (*visit)(std::string_view path, void* context), void* context) {
  HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPMODULE, 0);
  MODULEENTRY32W module = {.dwSize = sizeof(module)};
  for (BOOL more = Module32FirstW(snapshot, &module); more;
       more = Module32NextW(snapshot, &module)) {
    visit(ToUtf8(module.szExePath), context);
  }
  CloseHandle(snapshot);
}

}  // namespace switchyard::os
