#include "testing/bridge/wine.h"

#include <windows.h>

#include <cstring>

#include "loader/abi/slots.h"

namespace switchyard::bridge {
namespace {

constinit DispatchTable functions;

bool RunsUnderWine() {
  return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
}

// Wine marks each of its own DLLs with these words, straight after the DOS header.
bool IsBuiltIntoWine(HMODULE module) {
  constexpr char kMark[] = "Wine builtin DLL";
  const auto* dos_header = reinterpret_cast<const IMAGE_DOS_HEADER*>(module);
  return std::memcmp(dos_header + 1, kMark, sizeof(kMark)) == 0;
}

// Loads the DLL by its full path, since the loader that called the bridge has the same file name.
HMODULE LoadSystemOpenCl() {
  constexpr wchar_t kFile[] = L"\\opencl.dll";
  wchar_t path[MAX_PATH + ARRAYSIZE(kFile)];
  const UINT length = GetSystemDirectoryW(path, MAX_PATH);
  if (length == 0 || length >= MAX_PATH) return nullptr;
  std::memcpy(path + length, kFile, sizeof(kFile));
  return LoadLibraryW(path);
}

}  // namespace

bool LoadWineOpenCl() {
  HMODULE module = RunsUnderWine() ? LoadSystemOpenCl() : nullptr;
  if (module == nullptr) return false;
  // If the DLL is not Wine's own, it is a Windows ICD loader, which could call back into the
  // bridge.
  if (!IsBuiltIntoWine(module)) {
    FreeLibrary(module);
    return false;
  }
  functions = kStubTable;
  const char* name = kSlotNames;
  for (unsigned slot = 0; slot < kSlotCount; ++slot, name = NextSlotName(name)) {
    if (FARPROC function = GetProcAddress(module, name)) {
      SlotsOf(functions)[slot] = reinterpret_cast<void*>(function);
    }
  }
  return true;
}

const DispatchTable& Wine() { return functions; }

}  // namespace switchyard::bridge
