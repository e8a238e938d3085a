// Reads the loader's settings as they would apply to another program, and describes where each
// setting comes from.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_

#include <functional>

#include "loader/discovery/discovery.h"
#include "loader/settings/settings.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// If `program_names` is empty, returns the settings of a program that has no section of its own.
Settings SettingsOf(const Strings& program_names, const Text& loader_path);

// The names by which a settings file's sections match the program that `command` starts.
Strings NamesOfProgram(const std::string& command);

// If `command` runs an interpreter on a script, adds the script's name to `names`.
void AddScriptName(const Strings& command, Strings& names);

// Returns the assignments in the order of kSettingTable, whatever the order of the environment. For
// each setting, the assignment with the highest precedence comes first.
std::vector<std::reference_wrapper<const Assignment>> InTableOrder(const Settings& settings);

PlaceState StateOf(const SettingsFile& file);

// Such as "the environment", or "FILE:LINE [SECTION]".
std::string Describe(const Origin& origin);

// Returns the first section, other than [*], with a setting that is in force. Empty if none has.
std::string SectionInForce(const Settings& settings);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_
