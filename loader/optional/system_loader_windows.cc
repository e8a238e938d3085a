#include <windows.h>

#include "loader/optional/system_loader.h"

namespace switchyard::optional {

// Beside the program or in System32. The usual search would go on to the working folder, where
// anyone could leave an OpenCL.dll for a machine that has none.
void* OpenSystemLoader() {
  return LoadLibraryExW(L"OpenCL.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

void* FindInSystemLoader(void* loader, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(loader), name));
}

}  // namespace switchyard::optional
