#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {

SystemVersion ReadSystemVersion() {
  // GetVersionEx tells only the newest version that a program's manifest names.
  using GetVersion = LONG WINAPI(OSVERSIONINFOW*);
  OSVERSIONINFOW version = {.dwOSVersionInfoSize = sizeof(version)};
  reinterpret_cast<GetVersion*>(reinterpret_cast<void*>(
      GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "RtlGetVersion")))(&version);
  return {IsUnderWine() ? "Wine" : "Windows",
          fmt::format("Windows NT {}.{}.{}", version.dwMajorVersion, version.dwMinorVersion,
                      version.dwBuildNumber)};
}

bool IsInContainer() { return false; }
bool IsUnderWsl() { return false; }

// Access lists are not read.
std::string UnwritableTemporaryFolder() { return {}; }
std::string SpareTemporaryFolder() { return {}; }

}  // namespace switchyard::doctor
