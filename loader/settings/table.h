// This table lists every setting of the loader. It is the only such list: the readers of the
// environment and of the settings files use it, and so does cldoctor.

#ifndef SWITCHYARD_LOADER_SETTINGS_TABLE_H_
#define SWITCHYARD_LOADER_SETTINGS_TABLE_H_

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

namespace switchyard {

enum class Setting : uint8_t {
  kFilenames,
  kAddVendors,
  kVendors,
  kVendorPath,
  kLayers,
  kLayerPath,
  kDriversSelect,
  kDriversDisable,
  kLayersDisable,
  kDevices,
  kStart,
  kGuard,
  kGuardTimeout,
  kPlatformSort,
  kDefaultPlatform,
  kAssumeIcdExtension,
  kLegacyTermination,
  kDisableUnloading,
  kLog,
  kDebug,
  kEnableTrace,
  kSettingsFile,
  kStartupReport,
};

enum class ValueKind : uint8_t {
  kNamesOrPaths,  // A list of libraries, manifests or folders.
  kPaths,         // One or more paths. Names with no folder are not allowed.
  kPatterns,      // See patterns.h.
  kDeviceTerms,   // See device_terms.h.
  kChoice,        // One of the words that ChoicesOf returns, in any letter case.
  kSwitch,
  kNumber,
  kSeconds,  // From 1 to kMaxSeconds.
  kText,
};

inline constexpr unsigned kMaxSeconds = 3600;

// What happens when several sources have a value.
enum class Combine : uint8_t {
  kNearestWins,
  // The values are joined, so that disabling one more driver never enables a broken driver again.
  kJoinValues,
  kEnvironmentOnly,  // A settings file cannot set the value.
};

struct SettingRow {
  const char* name;
  Setting setting;
  ValueKind kind;
  bool loads_code = false;  // Whether the setting can make the process load a library.
  Combine combine = Combine::kNearestWins;
};

inline constexpr SettingRow kSettingTable[] = {
    {.name = "OCL_ICD_FILENAMES",
     .setting = Setting::kFilenames,
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.name = "OCL_ICD_ADD_VENDORS",
     .setting = Setting::kAddVendors,
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.name = "OCL_ICD_VENDORS",
     .setting = Setting::kVendors,
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.name = "OPENCL_VENDOR_PATH",
     .setting = Setting::kVendorPath,
     .kind = ValueKind::kPaths,
     .loads_code = true},
    {.name = "OPENCL_LAYERS",
     .setting = Setting::kLayers,
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.name = "OPENCL_LAYER_PATH",
     .setting = Setting::kLayerPath,
     .kind = ValueKind::kPaths,
     .loads_code = true},
    {.name = "OCL_ICD_DRIVERS_SELECT",
     .setting = Setting::kDriversSelect,
     .kind = ValueKind::kPatterns},
    {.name = "OCL_ICD_DRIVERS_DISABLE",
     .setting = Setting::kDriversDisable,
     .kind = ValueKind::kPatterns,
     .combine = Combine::kJoinValues},
    {.name = "OCL_ICD_LAYERS_DISABLE",
     .setting = Setting::kLayersDisable,
     .kind = ValueKind::kPatterns,
     .combine = Combine::kJoinValues},
    {.name = "OCL_ICD_DEVICES", .setting = Setting::kDevices, .kind = ValueKind::kDeviceTerms},
    {.name = "OCL_ICD_START", .setting = Setting::kStart, .kind = ValueKind::kChoice},
    {.name = "OCL_ICD_GUARD", .setting = Setting::kGuard, .kind = ValueKind::kChoice},
    {.name = "OCL_ICD_GUARD_TIMEOUT",
     .setting = Setting::kGuardTimeout,
     .kind = ValueKind::kSeconds},
    {.name = "OCL_ICD_PLATFORM_SORT",
     .setting = Setting::kPlatformSort,
     .kind = ValueKind::kChoice},
    {.name = "OCL_ICD_DEFAULT_PLATFORM",
     .setting = Setting::kDefaultPlatform,
     .kind = ValueKind::kNumber},
    {.name = "OCL_ICD_ASSUME_ICD_EXTENSION",
     .setting = Setting::kAssumeIcdExtension,
     .kind = ValueKind::kText},
    {.name = "OCL_ICD_FORCE_LEGACY_TERMINATION",
     .setting = Setting::kLegacyTermination,
     .kind = ValueKind::kSwitch},
    {.name = "OCL_ICD_DISABLE_DYNAMIC_LIBRARY_UNLOADING",
     .setting = Setting::kDisableUnloading,
     .kind = ValueKind::kSwitch},
    {.name = "OCL_ICD_LOG", .setting = Setting::kLog, .kind = ValueKind::kChoice},
    {.name = "OCL_ICD_DEBUG", .setting = Setting::kDebug, .kind = ValueKind::kNumber},
    {.name = "OCL_ICD_ENABLE_TRACE", .setting = Setting::kEnableTrace, .kind = ValueKind::kSwitch},
    {.name = "OCL_ICD_SETTINGS",
     .setting = Setting::kSettingsFile,
     .kind = ValueKind::kText,
     .combine = Combine::kEnvironmentOnly},
    {.name = "OCL_ICD_STARTUP_REPORT",
     .setting = Setting::kStartupReport,
     .kind = ValueKind::kText,
     .combine = Combine::kEnvironmentOnly},
};

// Returns the words that a kChoice setting accepts. They are not stored in SettingRow, because most
// rows have none.
constexpr const char* ChoicesOf(Setting setting) {
  switch (setting) {
    case Setting::kStart:
      return "eager, on-demand";
    case Setting::kGuard:
      return "on, off, always";
    case Setting::kPlatformSort:
      return "devices, none";
    case Setting::kLog:
      return "off, error, warn, info, debug, 0, 1";
    default:
      return "";
  }
}

inline constexpr size_t kSettingCount = std::size(kSettingTable);

// Every setting's name starts with this letter, so one quick pass over the environment finds all
// settings.
inline constexpr char kSettingInitial = 'O';

inline const SettingRow& RowOf(Setting setting) {
  return kSettingTable[static_cast<size_t>(setting)];
}

inline const char* NameOf(Setting setting) { return RowOf(setting).name; }

// Finds a setting by its name, in any letter case. Returns null if there is no such setting.
const SettingRow* FindSetting(std::string_view name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_TABLE_H_
