// The loader's settings, as some other program would have them.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_

#include <functional>

#include "loader/discovery/discovery.h"
#include "loader/settings/settings.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// With no names, they are those of a program that has no section of its own.
Settings SettingsOf(const Strings& program_names, const Text& loader_path);

// The names by which sections match the program that `command` starts.
Strings NamesOfProgram(const std::string& command);

// Adds the script that `command` gives to an interpreter, if it does.
void AddScriptName(const Strings& command, Strings& names);

// By setting, and within that nearest first, whatever the order of the environment.
std::vector<std::reference_wrapper<const Assignment>> InTableOrder(const Settings& settings);

PlaceState StateOf(const SettingsFile& file);

// Such as "the environment", or "FILE:LINE [SECTION]".
std::string Describe(const Origin& origin);

// The section that sets something for this program, or nothing.
std::string SectionInForce(const Settings& settings);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_SETTINGS_H_
