// Works out the names under which a command's program appears in settings files, and reads the
// settings for those names with the loader's own code.

#include "tools/cldoctor/system/settings.h"

#include "loader/os/process.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {

Settings SettingsOf(const Strings& program_names, const Text& loader_path) {
  Vector<Text> names;
  for (const std::string& name : program_names) names.Append(Text(name));
  // Only a section such as [*], which is for every program, matches this name.
  if (names.empty()) names.Append(Text("\n"));
  return {loader_path, &names};
}

Strings NamesOfProgram(const std::string& command) {
  const std::string path = FindProgram(command);
  return path.empty() ? Strings{command} : Strings{command, path, RealPath(path)};
}

void AddScriptName(const Strings& command, Strings& names) {
  if (std::ranges::none_of(names, os::IsInterpreter)) return;
  const auto is_option = [](const std::string& word) { return word.starts_with("-"); };
  const auto script = std::find_if_not(command.begin() + 1, command.end(), is_option);
  if (script != command.end() && Exists(*script)) names.push_back(*script);
}

std::vector<std::reference_wrapper<const Assignment>> InTableOrder(const Settings& settings) {
  std::vector<std::reference_wrapper<const Assignment>> ordered;
  for (const SettingRow& row : kSettingTable) {
    for (const Assignment& assignment : settings.assignments()) {
      if (assignment.setting == row.setting) ordered.emplace_back(assignment);
    }
  }
  return ordered;
}

PlaceState StateOf(const SettingsFile& file) {
  if (file.result.status == os::FileStatus::kOk) return PlaceState::kFound;
  return file.result.status == os::FileStatus::kAbsent ? PlaceState::kAbsent
                                                       : PlaceState::kUnreadable;
}

std::string Describe(const Origin& origin) {
  if (origin.source == Source::kEnvironment) return "the environment";
  const std::string location = fmt::format("{}:{}", origin.path, origin.line);
  return origin.section.empty() ? location : fmt::format("{} [{}]", location, origin.section);
}

std::string SectionInForce(const Settings& settings) {
  for (const Assignment& assignment : settings.assignments()) {
    const std::string_view section = assignment.origin.section;
    if (assignment.state == Assignment::State::kInForce && !section.empty() && section != "*")
      return std::string(section);
  }
  return {};
}

}  // namespace switchyard::doctor
