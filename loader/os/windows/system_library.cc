// Loads a DLL from the system folder only, so that a DLL of the same name elsewhere cannot replace
// it.

#include "loader/os/windows/system_library.h"

#include "loader/os/files.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {

SystemLibrary::SystemLibrary(const char* name) {
  const Wide bare_name(name);
  module_ = LoadLibraryExW(bare_name.c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
  if (module_ != nullptr || GetLastError() != ERROR_INVALID_PARAMETER) return;
  // Windows Vista and 7 support LOAD_LIBRARY_SEARCH_SYSTEM32 only after an update.
  const Text folder = ReadGrowing(GetSystemDirectoryW);
  if (folder.empty()) return;
  module_ =
      LoadLibraryExW(Wide(JoinPath(folder, name)).c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
}

}  // namespace switchyard::os
