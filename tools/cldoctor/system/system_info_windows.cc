// Reads the Windows version. The other functions of system_info.h return fixed answers on Windows.

#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {

SystemVersion ReadSystemVersion() {
  // GetVersionEx would report at most the newest version that the program's manifest names.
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

// cldoctor does not read access lists, so it assumes that the temporary folder is writable.
std::string UnwritableTemporaryFolder() { return {}; }
std::string AlternativeTemporaryFolder() { return {}; }

}  // namespace switchyard::doctor
