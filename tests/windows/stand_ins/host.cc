// Repoints some of the imports of an unchanged loader, so that the loader sees the Windows that a
// test describes, and none of the real computer's drivers.

#include "tests/windows/stand_ins/host.h"

#include <initializer_list>

#include "tests/mocks/system.h"
#include "tests/windows/stand_ins/description.h"
#include "tests/windows/stand_ins/imports.h"
#include "tests/windows/stand_ins/registry.h"

namespace switchyard::stand_in {
namespace {

DWORD default_integrity = SECURITY_MANDATORY_MEDIUM_RID;

FARPROC WINAPI FindStandIn(HMODULE module, const char* name) {
  if (HasQuirk(L"before_1511") && lstrcmpA(name, "IsWow64Process2") == 0) return nullptr;
  if (!HasQuirk(L"no_stand_ins")) {
    for (const auto find : {AdapterStandIn, DeviceStandIn, PackageStandIn, DxgiStandIn}) {
      if (void* function = find(name)) return reinterpret_cast<FARPROC>(function);
    }
  }
  return GetProcAddress(module, name);
}

// The description's line "integrity LEVEL" sets the token's integrity level. With the level 0,
// reading the level fails.
BOOL WINAPI ReadToken(HANDLE token, TOKEN_INFORMATION_CLASS kind, void* out, DWORD size,
                      DWORD* size_ret) {
  if (!GetTokenInformation(token, kind, out, size, size_ret)) return FALSE;
  if (kind != TokenIntegrityLevel || HasQuirk(L"real_token")) return TRUE;
  const Fact* integrity = FindFact(L"integrity");
  const DWORD level = integrity != nullptr ? integrity->Number(1) : default_integrity;
  *GetSidSubAuthority(static_cast<TOKEN_MANDATORY_LABEL*>(out)->Label.Sid, 0) = level;
  return level != 0;
}

// As for an x86 program on ARM64.
BOOL WINAPI DenyEmulation(HANDLE /*process*/, BOOL* is_emulated) {
  *is_emulated = FALSE;
  return TRUE;
}

HMODULE WINAPI LoadAndTell(const wchar_t* name, HANDLE file, DWORD flags) {
  if (lstrcmpW(name, L"dxgi.dll") == 0) mock::Say("loaded dxgi.dll");
  return LoadLibraryExW(name, file, flags);
}

BOOL WINAPI FreeAndTell(HMODULE module) {
  if (module == GetModuleHandleW(L"dxgi.dll")) mock::Say("freed dxgi.dll");
  return FreeLibrary(module);
}

}  // namespace

void SeemElevated() { default_integrity = SECURITY_MANDATORY_HIGH_RID; }

void PrepareHost(void* loader) {
  static bool described = false;
  if (!described) {
    described = true;
    ReadDescription();
  }
  PrepareRegistry(loader);
  Repoint(loader, "GetProcAddress", FindStandIn);
  Repoint(loader, "GetTokenInformation", ReadToken);
  if (HasQuirk(L"on_arm64")) Repoint(loader, "IsWow64Process", DenyEmulation);
  if (HasQuirk(L"tell_dxgi")) {
    Repoint(loader, "LoadLibraryExW", LoadAndTell);
    Repoint(loader, "FreeLibrary", FreeAndTell);
  }
}

}  // namespace switchyard::stand_in
