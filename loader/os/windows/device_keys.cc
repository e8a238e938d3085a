// Finds the drivers that are named in the registry keys of display devices and of their software
// components.

#include "loader/os/windows/system_drivers.h"

// This header needs windows.h, so it comes after it.
#include <cfgmgr32.h>

#include "loader/base/limits.h"
#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

constexpr wchar_t kDisplayClass[] = L"{4d36e968-e325-11ce-bfc1-08002be10318}";
constexpr char kSoftwareComponentClass[] = "{5c4c3332-344d-483c-8739-259e934c9cc8}";
constexpr ULONG kPresentInClass = 0x300;

// Wraps the functions of cfgmgr32.dll. Every output parameter is initialised before a call, because
// some implementations report success and write nothing.
class DeviceTree {
 public:
  bool Load() {
    const SystemLibrary library("cfgmgr32.dll");
    return library.Find("CM_Get_Device_ID_List_SizeW", list_size_) &&
           library.Find("CM_Get_Device_ID_ListW", list_) &&
           library.Find("CM_Locate_DevNodeW", locate_) &&
           library.Find("CM_Get_DevNode_Status", status_) &&
           library.Find("CM_Open_DevNode_Key", open_key_) && library.Find("CM_Get_Child", child_) &&
           library.Find("CM_Get_Sibling", sibling_) &&
           library.Find("CM_Get_DevNode_Registry_PropertyW", property_);
  }

  // Sets `ids` to the display devices' IDs, each followed by a NUL.
  CONFIGRET ListDisplays(Text& ids) const {
    CONFIGRET result = CR_BUFFER_SMALL;
    for (int attempt = 0; attempt < kMaxAttempts && result == CR_BUFFER_SMALL; ++attempt) {
      ULONG count = 0;
      result = list_size_(&count, kDisplayClass, kPresentInClass);
      if (result != CR_SUCCESS || count == 0) break;
      Wide buffer;
      wchar_t* units = buffer.Reset(count);
      if (units == nullptr) return CR_OUT_OF_MEMORY;
      result = list_(kDisplayClass, units, count, kPresentInClass);
      if (result == CR_SUCCESS) ids = ToUtf8(units, count);
    }
    return result;
  }

  void AddDisplay(std::string_view id, SystemDrivers& drivers) const {
    const Text source = Format("device {}", {id});
    const Wide wide_id(id);
    DEVINST device = 0;
    if (locate_(&device, const_cast<wchar_t*>(wide_id.c_str()), 0) != CR_SUCCESS) return;
    if (!IsReady(device, source)) return;
    AddKeyValue(device, source, drivers);
    const Text child_source = Format("software component of {}", {source});
    DEVINST child = 0;
    CONFIGRET result = child_(&child, device, 0);
    for (size_t seen = 0; result == CR_SUCCESS && child != 0 && seen < kMaxCandidates; ++seen) {
      if (IsSoftwareComponent(child) && IsReady(child, child_source)) {
        AddKeyValue(child, child_source, drivers);
      }
      const DEVINST previous = std::exchange(child, 0);
      result = sibling_(&child, previous, 0);
    }
  }

 private:
  // A disabled device keeps its registry key, and its driver would give a platform with no device.
  // While a reboot is pending, a driver's user-mode and kernel-mode parts may not match.
  bool IsReady(DEVINST device, std::string_view source) const {
    ULONG status = 0;
    ULONG problem = 0;
    if (status_(&status, &problem, device, 0) != CR_SUCCESS) return false;
    if ((status & DN_HAS_PROBLEM) == 0) problem = 0;
    if (problem == CM_PROB_DISABLED || problem == CM_PROB_HARDWARE_DISABLED) {
      Log(LogLevel::kInfo, "{}: skipped, since it is disabled", {source});
      return false;
    }
    const bool needs_reboot = (status & DN_NEED_RESTART) != 0 || problem == CM_PROB_NEED_RESTART;
    if (needs_reboot) Log(LogLevel::kWarn, "{}: skipped until the pending reboot", {source});
    return !needs_reboot;
  }

  // This property is text, not a binary GUID.
  bool IsSoftwareComponent(DEVINST device) const {
    wchar_t guid[40] = {};
    ULONG bytes = sizeof(guid) - sizeof(wchar_t);
    ULONG type = 0;
    return property_(device, CM_DRP_CLASSGUID, &type, guid, &bytes, 0) == CR_SUCCESS &&
           EqualsIgnoringCase(ToUtf8(guid), kSoftwareComponentClass);
  }

  void AddKeyValue(DEVINST device, std::string_view source, SystemDrivers& drivers) const {
    HKEY key = nullptr;
    if (open_key_(device, KEY_QUERY_VALUE, 0, RegDisposition_OpenExisting, &key,
                  CM_REGISTRY_SOFTWARE) != CR_SUCCESS ||
        key == nullptr) {
      return;
    }
    DWORD bytes = MAX_PATH * sizeof(wchar_t);
    LSTATUS result = ERROR_MORE_DATA;
    for (int attempt = 0; attempt < kMaxAttempts && result == ERROR_MORE_DATA; ++attempt) {
      Wide buffer;
      wchar_t* units = buffer.Reset(bytes / sizeof(wchar_t) + 1);
      if (units == nullptr) break;
      DWORD type = REG_NONE;
      result = RegQueryValueExW(key, DriverValueName(), nullptr, &type,
                                reinterpret_cast<BYTE*>(units), &bytes);
      if (result == ERROR_SUCCESS) AddDriverValue(type, units, bytes, source, {}, drivers);
    }
    RegCloseKey(key);
  }

  decltype(&CM_Get_Device_ID_List_SizeW) list_size_ = nullptr;
  decltype(&CM_Get_Device_ID_ListW) list_ = nullptr;
  decltype(&CM_Locate_DevNodeW) locate_ = nullptr;
  decltype(&CM_Get_DevNode_Status) status_ = nullptr;
  decltype(&CM_Open_DevNode_Key) open_key_ = nullptr;
  decltype(&CM_Get_Child) child_ = nullptr;
  decltype(&CM_Get_Sibling) sibling_ = nullptr;
  decltype(&CM_Get_DevNode_Registry_PropertyW) property_ = nullptr;
};

}  // namespace

FileResult FindDeviceKeyDrivers(SystemDrivers& drivers) {
  DeviceTree tree;
  if (!tree.Load()) return {FileStatus::kAbsent, {}};
  Text ids;
  if (const CONFIGRET result = tree.ListDisplays(ids); result != CR_SUCCESS) {
    return {FileStatus::kUnreadable, Format("CM_Get_Device_ID_ListW returned {}", {result})};
  }
  std::string_view list = ids;
  for (std::string_view id; TakeMultiStringItem(list, id);) tree.AddDisplay(id, drivers);
  return {};
}

}  // namespace switchyard::os
