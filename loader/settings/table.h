// Every setting. The environment, the settings files and cldoctor all go by this one table.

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
};

enum class ValueKind : uint8_t {
  kNamesOrPaths,  // A list of libraries, manifests or folders.
  kPaths,         // One or more, with no bare names among them.
  kPatterns,      // See patterns.h.
  kDeviceTerms,   // See device_terms.h.
  kChoice,        // One of those that ChoicesOf gives, in any letter case.
  kSwitch,
  kNumber,
  kSeconds,  // From 1 to kMostSeconds.
  kText,
};

inline constexpr unsigned kMostSeconds = 3600;

// What happens when several sources have a value.
enum class Combine : uint8_t {
  kNearestWins,
  kAddsUp,           // So that hiding one more driver never brings a broken one back.
  kEnvironmentOnly,  // A file cannot set it.
};

struct SettingRow {
  Setting setting;
  const char* name;
  ValueKind kind;
  bool loads_code = false;  // It can bring a library into the process.
  Combine combine = Combine::kNearestWins;
};

inline constexpr SettingRow kSettingTable[] = {
    {.setting = Setting::kFilenames,
     .name = "OCL_ICD_FILENAMES",
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.setting = Setting::kAddVendors,
     .name = "OCL_ICD_ADD_VENDORS",
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.setting = Setting::kVendors,
     .name = "OCL_ICD_VENDORS",
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.setting = Setting::kVendorPath,
     .name = "OPENCL_VENDOR_PATH",
     .kind = ValueKind::kPaths,
     .loads_code = true},
    {.setting = Setting::kLayers,
     .name = "OPENCL_LAYERS",
     .kind = ValueKind::kNamesOrPaths,
     .loads_code = true},
    {.setting = Setting::kLayerPath,
     .name = "OPENCL_LAYER_PATH",
     .kind = ValueKind::kPaths,
     .loads_code = true},
    {.setting = Setting::kDriversSelect,
     .name = "OCL_ICD_DRIVERS_SELECT",
     .kind = ValueKind::kPatterns},
    {.setting = Setting::kDriversDisable,
     .name = "OCL_ICD_DRIVERS_DISABLE",
     .kind = ValueKind::kPatterns,
     .combine = Combine::kAddsUp},
    {.setting = Setting::kLayersDisable,
     .name = "OCL_ICD_LAYERS_DISABLE",
     .kind = ValueKind::kPatterns,
     .combine = Combine::kAddsUp},
    {.setting = Setting::kDevices, .name = "OCL_ICD_DEVICES", .kind = ValueKind::kDeviceTerms},
    {.setting = Setting::kStart, .name = "OCL_ICD_START", .kind = ValueKind::kChoice},
    {.setting = Setting::kGuard, .name = "OCL_ICD_GUARD", .kind = ValueKind::kChoice},
    {.setting = Setting::kGuardTimeout,
     .name = "OCL_ICD_GUARD_TIMEOUT",
     .kind = ValueKind::kSeconds},
    {.setting = Setting::kPlatformSort,
     .name = "OCL_ICD_PLATFORM_SORT",
     .kind = ValueKind::kChoice},
    {.setting = Setting::kDefaultPlatform,
     .name = "OCL_ICD_DEFAULT_PLATFORM",
     .kind = ValueKind::kNumber},
    {.setting = Setting::kAssumeIcdExtension,
     .name = "OCL_ICD_ASSUME_ICD_EXTENSION",
     .kind = ValueKind::kText},
    {.setting = Setting::kLegacyTermination,
     .name = "OCL_ICD_FORCE_LEGACY_TERMINATION",
     .kind = ValueKind::kSwitch},
    {.setting = Setting::kDisableUnloading,
     .name = "OCL_ICD_DISABLE_DYNAMIC_LIBRARY_UNLOADING",
     .kind = ValueKind::kSwitch},
    {.setting = Setting::kLog, .name = "OCL_ICD_LOG", .kind = ValueKind::kChoice},
    {.setting = Setting::kDebug, .name = "OCL_ICD_DEBUG", .kind = ValueKind::kNumber},
    {.setting = Setting::kEnableTrace, .name = "OCL_ICD_ENABLE_TRACE", .kind = ValueKind::kSwitch},
    {.setting = Setting::kSettingsFile,
     .name = "OCL_ICD_SETTINGS",
     .kind = ValueKind::kText,
     .combine = Combine::kEnvironmentOnly},
};

// Apart from the rows, most of which would only hold room for them.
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

// Every name starts with it, so one quick pass over the environment finds them all.
inline constexpr char kSettingInitial = 'O';

inline const SettingRow& RowOf(Setting setting) {
  return kSettingTable[static_cast<size_t>(setting)];
}

inline const char* NameOf(Setting setting) { return RowOf(setting).name; }

// In any letter case. Null if there is no such setting.
const SettingRow* FindSetting(std::string_view name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_TABLE_H_
