// These functions check the value of a setting. Each check returns an error message, or nullptr if
// the value is valid.

#ifndef SWITCHYARD_LOADER_SETTINGS_VALUES_H_
#define SWITCHYARD_LOADER_SETTINGS_VALUES_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/settings/table.h"

namespace switchyard {

// Whether `value` turns a switch on. The accepted values are the same as in the Khronos loader.
bool MeansOn(std::string_view value);

// An empty value is always valid, and selects the default.
const char* CheckValue(const SettingRow& row, std::string_view value);

// Like CheckValue, with the extra rules for settings files: paths must be absolute, and some
// settings can be set only in the environment.
const char* CheckValueInFile(const SettingRow& row, std::string_view value);

// Formats the error `fault` from a check with the setting's name, and with the accepted words if
// the setting has a fixed list.
Text DescribeFault(const SettingRow& row, std::string_view value, const char* fault);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_VALUES_H_
