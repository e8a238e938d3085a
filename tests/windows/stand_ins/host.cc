// Wine has a real registry, but lacks the other sources and always reports high integrity. So this
// repoints some of the unchanged DLL's imports, and gives the process a private HKLM.

#include "tests/windows/stand_ins/host.h"

#include <cstdio>
#include <initializer_list>

#include "tests/mocks/system.h"
#include "tests/windows/stand_ins/description.h"

namespace switchyard::stand_in {
namespace {

HKEY private_machine = nullptr;

FARPROC WINAPI FindStandIn(HMODULE module, const char* name) {
  if (HasQuirk(L"before_1511") && lstrcmpA(name, "IsWow64Process2") == 0) return nullptr;
  if (!HasQuirk(L"no_stand_ins")) {
    for (const auto find : {AdapterStandIn, DeviceStandIn, PackageStandIn, DxgiStandIn}) {
      if (void* function = find(name)) return reinterpret_cast<FARPROC>(function);
    }
  }
  return GetProcAddress(module, name);
}

// integrity LEVEL, where 0 cannot be read. The default is medium.
BOOL WINAPI ReadToken(HANDLE token, TOKEN_INFORMATION_CLASS kind, void* out, DWORD size,
                      DWORD* size_ret) {
  if (!GetTokenInformation(token, kind, out, size, size_ret)) return FALSE;
  if (kind != TokenIntegrityLevel || HasQuirk(L"real_token")) return TRUE;
  const Fact* integrity = FindFact(L"integrity");
  const DWORD level = integrity != nullptr ? integrity->Number(1) : SECURITY_MANDATORY_MEDIUM_RID;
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

void RepointImport(char* image, const char* name, void* function) {
  const auto* headers = reinterpret_cast<IMAGE_NT_HEADERS*>(
      image + reinterpret_cast<IMAGE_DOS_HEADER*>(image)->e_lfanew);
  const DWORD imports =
      headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  for (auto* library = reinterpret_cast<IMAGE_IMPORT_DESCRIPTOR*>(image + imports);
       library->Name != 0; ++library) {
    const auto* names = reinterpret_cast<uintptr_t*>(image + library->OriginalFirstThunk);
    auto* address = reinterpret_cast<void**>(image + library->FirstThunk);
    for (; *names != 0; ++names, ++address) {
      if (IMAGE_SNAP_BY_ORDINAL(*names) || lstrcmpA(image + *names + sizeof(WORD), name) != 0)
        continue;
      DWORD protection = 0;
      VirtualProtect(static_cast<void*>(address), sizeof(void*), PAGE_READWRITE, &protection);
      *address = function;
      return;
    }
  }
}

// value KEY NAME TYPE DATA
void WriteValue(const Fact& value) {
  static wchar_t data[8192];
  HKEY key = nullptr;
  RegCreateKeyExW(private_machine, value.fields[1], 0, nullptr, REG_OPTION_VOLATILE, KEY_ALL_ACCESS,
                  nullptr, &key, nullptr);
  const DWORD type = value.Number(3);
  const DWORD number = value.Number(4);
  const void* bytes = type == REG_DWORD ? static_cast<const void*>(&number) : data;
  const DWORD size = type == REG_DWORD ? sizeof(number) : value.ToRegistryData(4, type, data);
  RegSetValueExW(key, value.fields[2], 0, type, static_cast<const BYTE*>(bytes), size);
  RegCloseKey(key);
}

void MakePrivateRegistry() {
  if (HasQuirk(L"real_registry")) return;
  char name[64];
  std::snprintf(name, sizeof(name), "Software\\Probe%lu-%lu", GetCurrentProcessId(),
                GetTickCount());
  RegCreateKeyExA(HKEY_CURRENT_USER, name, 0, nullptr, REG_OPTION_VOLATILE, KEY_ALL_ACCESS, nullptr,
                  &private_machine, nullptr);
  for (size_t index = 0; const Fact* value = FindFact(L"value", index); ++index) WriteValue(*value);
  RegOverridePredefKey(HKEY_LOCAL_MACHINE, private_machine);
}

}  // namespace

void PrepareHost(void* loader) {
  static bool described = false;
  if (!described) {
    described = true;
    ReadDescription();
    MakePrivateRegistry();
  }
  const auto repoint = [&](const char* name, auto* function) {
    RepointImport(static_cast<char*>(loader), name, reinterpret_cast<void*>(function));
  };
  repoint("GetProcAddress", FindStandIn);
  repoint("GetTokenInformation", ReadToken);
  if (HasQuirk(L"on_arm64")) repoint("IsWow64Process", DenyEmulation);
  if (HasQuirk(L"tell_dxgi")) {
    repoint("LoadLibraryExW", LoadAndTell);
    repoint("FreeLibrary", FreeAndTell);
  }
}

}  // namespace switchyard::stand_in
