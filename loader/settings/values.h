// Which values a setting takes. Each check gives what is wrong, or nullptr.

#ifndef SWITCHYARD_LOADER_SETTINGS_VALUES_H_
#define SWITCHYARD_LOADER_SETTINGS_VALUES_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/settings/table.h"

namespace switchyard {

// The values that turn on a switch of the Khronos loader.
bool MeansOn(std::string_view value);

// An empty value is always right: it asks for the default.
const char* CheckValue(const SettingRow& row, std::string_view value);

// The same, and what only a file must obey.
const char* CheckValueInFile(const SettingRow& row, std::string_view value);

// What a check gave, with the setting's name and any choices that it has.
Text DescribeFault(const SettingRow& row, std::string_view value, const char* fault);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_VALUES_H_
