// Simulates CfgMgr32. A device's key is HKLM\Devices\ID. The description has these lines:
//   device ID PARENT_ID CLASS_GUID STATE

#include "tests/windows/stand_ins/description.h"
#include "tests/windows/stand_ins/registry.h"

// This header needs windows.h to be included first.
#include <cfgmgr32.h>

namespace switchyard::stand_in {
namespace {

// Device numbers start at 1.
const Fact& DeviceAt(DEVINST device) { return *FindFact(L"device", device - 1); }

// The next device after `after` that has `value` in a field.
CONFIGRET FindNext(DEVINST* found, DEVINST after, size_t field, const wchar_t* value) {
  for (DEVINST device = after + 1; device <= CountFacts(L"device"); ++device) {
    if (!DeviceAt(device).Is(field, value)) continue;
    *found = device;
    return CR_SUCCESS;
  }
  return CR_NO_SUCH_DEVNODE;
}

// Gives the size in characters. `out` may be null.
ULONG WriteDisplayIds(wchar_t* out) {
  ULONG size = 0;
  for (DEVINST device = 0; FindNext(&device, device, 2, L"") == CR_SUCCESS;) {
    if (out != nullptr) lstrcpyW(out + size, DeviceAt(device).fields[1]);
    size += lstrlenW(DeviceAt(device).fields[1]) + 1;
  }
  if (out != nullptr) out[size] = L'\0';
  return size + 1;
}

bool AsksForDisplays(const wchar_t* filter, ULONG flags) {
  return flags == 0x300 && lstrcmpiW(filter, L"{4D36E968-E325-11CE-BFC1-08002BE10318}") == 0;
}

CONFIGRET WINAPI ListSize(ULONG* size, const wchar_t* filter, ULONG flags) {
  static int calls = 0;
  if (HasQuirk(L"devices_fail") || !AsksForDisplays(filter, flags)) return CR_FAILURE;
  const bool grows =
      HasQuirk(L"devices_never_settle") || (HasQuirk(L"devices_grow") && calls++ == 0);
  *size = grows ? 1 : WriteDisplayIds(nullptr);
  return CR_SUCCESS;
}

CONFIGRET WINAPI List(const wchar_t* filter, wchar_t* out, ULONG size, ULONG flags) {
  if (!AsksForDisplays(filter, flags)) return CR_FAILURE;
  if (size < WriteDisplayIds(nullptr)) return CR_BUFFER_SMALL;
  WriteDisplayIds(out);
  return CR_SUCCESS;
}

CONFIGRET WINAPI Locate(DEVINST* device, wchar_t* id, ULONG /*flags*/) {
  const CONFIGRET result = FindNext(device, 0, 1, id);
  return result == CR_SUCCESS && DeviceAt(*device).Is(4, L"gone") ? CR_NO_SUCH_DEVNODE : result;
}

CONFIGRET WINAPI Status(ULONG* status, ULONG* problem, DEVINST device, ULONG /*flags*/) {
  const Fact& fact = DeviceAt(device);
  if (fact.Is(4, L"no_status")) return CR_FAILURE;
  *status = fact.Is(4, L"needs_restart") ? 0x100 : 0;
  *problem = fact.Is(4, L"restart_problem") ? 14 : 0;
  if (fact.Is(4, L"other_problem")) *problem = 10;
  if (fact.Is(4, L"disabled")) *problem = 22;
  if (*problem != 0) *status |= 0x400;
  return CR_SUCCESS;
}

CONFIGRET WINAPI OpenKey(DEVINST device, REGSAM access, ULONG /*profile*/,
                         REGDISPOSITION disposition, HKEY* key, ULONG flags) {
  if (disposition != RegDisposition_OpenExisting || flags != CM_REGISTRY_SOFTWARE)
    return CR_FAILURE;
  wchar_t name[MAX_PATH] = L"Devices\\";
  lstrcatW(name, DeviceAt(device).fields[1]);
  return OpenMachineKey(name, access, key) == ERROR_SUCCESS ? CR_SUCCESS : CR_NO_SUCH_REGISTRY_KEY;
}

CONFIGRET WINAPI Child(DEVINST* child, DEVINST parent, ULONG /*flags*/) {
  return FindNext(child, 0, 2, DeviceAt(parent).fields[1]);
}

CONFIGRET WINAPI Sibling(DEVINST* sibling, DEVINST device, ULONG /*flags*/) {
  return FindNext(sibling, device, 2, DeviceAt(device).fields[2]);
}

CONFIGRET WINAPI Property(DEVINST device, ULONG property, ULONG* type, void* out, ULONG* size,
                          ULONG /*flags*/) {
  const wchar_t* guid = DeviceAt(device).fields[3];
  const ULONG room = *size;
  *size = (lstrlenW(guid) + 1) * sizeof(wchar_t);
  if (property != CM_DRP_CLASSGUID) return CR_NO_SUCH_VALUE;
  if (room < *size) return CR_BUFFER_SMALL;
  *type = REG_SZ;
  lstrcpyW(static_cast<wchar_t*>(out), guid);
  return CR_SUCCESS;
}

}  // namespace

void* DeviceStandIn(const char* name) {
  STAND_IN("CM_Get_Device_ID_List_SizeW", ListSize);
  STAND_IN("CM_Get_Device_ID_ListW", List);
  STAND_IN("CM_Locate_DevNodeW", Locate);
  STAND_IN("CM_Get_DevNode_Status", Status);
  STAND_IN("CM_Open_DevNode_Key", OpenKey);
  STAND_IN("CM_Get_Child", Child);
  STAND_IN("CM_Get_Sibling", Sibling);
  STAND_IN("CM_Get_DevNode_Registry_PropertyW", Property);
  return nullptr;
}

}  // namespace switchyard::stand_in
