// Cases in which the bridge must offer no platform.

#include <windows.h>

#include <cstring>

#include "tests/bridge/cases.h"

namespace switchyard::test {
namespace {

void NoPlatform() {
  cl_uint count = 1;
  CHECK_STATUS(clGetPlatformIDs(0, nullptr, &count), CL_PLATFORM_NOT_FOUND_KHR);
  CHECK(count == 0);
  // The loader keeps a driver loaded once it has asked the driver for platforms.
  CHECK(GetModuleHandleW(L"switchyard_bridge.dll") != nullptr);
}

// Imitates real Windows, whose ntdll.dll does not export wine_get_version.
void HideWineGetVersion() {
  HMODULE module = GetModuleHandleW(L"ntdll.dll");
  auto* base = reinterpret_cast<char*>(module);
  const auto* headers = reinterpret_cast<const IMAGE_NT_HEADERS*>(
      base + reinterpret_cast<const IMAGE_DOS_HEADER*>(base)->e_lfanew);
  const auto* exports = reinterpret_cast<const IMAGE_EXPORT_DIRECTORY*>(
      base + headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_EXPORT].VirtualAddress);
  const auto* names = reinterpret_cast<const DWORD*>(base + exports->AddressOfNames);
  for (const DWORD offset : std::span(names, exports->NumberOfNames)) {
    char* name = base + offset;
    if (std::strcmp(name, "wine_get_version") != 0) continue;
    char* last_letter = name + std::strlen(name) - 1;
    DWORD protection = 0;
    CHECK(VirtualProtect(last_letter, 1, PAGE_EXECUTE_READWRITE, &protection) != 0);
    ++*last_letter;
  }
  CHECK(GetProcAddress(module, "wine_get_version") == nullptr);
}

void NoPlatformOffWine() {
  HideWineGetVersion();
  NoPlatform();
}

constexpr Case kCases[] = {
    {"no_platform", NoPlatform},
    {"no_platform_off_wine", NoPlatformOffWine},
};

}  // namespace

std::span<const Case> StartCases() { return kCases; }

}  // namespace switchyard::test
