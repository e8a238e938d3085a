// Formats the report and the list of devices as JSON, for scripts. The field names and values are a
// public interface, so some of them differ from the names in the code.

#include <ctime>

#include "loader/os/inspection.h"
#include "nlohmann/json.hpp"
#include "tools/cldoctor/report/report.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

using Json = nlohmann::ordered_json;

template <typename Items, typename Convert>
Json ArrayOf(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json OfProblem(const Problem& problem) {
  Json json = {{"summary", problem.summary},
               {"fix", problem.fix},
               {"cause", problem.cause},
               {"quote", problem.quote}};
  if (problem.lasting) json["lasting"] = json["run"] = problem.lasting->line;
  if (problem.works_in_program) json["works_in_program"] = *problem.works_in_program;
  if (!problem.command) return json;
  json["run"] = problem.command->line;
  if (problem.command->variable.empty()) return json;
  json["variable"] = problem.command->variable;
  json["value"] = problem.command->value;
  json["command"] = problem.command->line;
  return json;
}

Json OfProblems(std::vector<Problem> problems, bool are_notes) {
  std::erase_if(problems, [&](const Problem& problem) { return problem.is_note != are_notes; });
  return ArrayOf(problems, OfProblem);
}

Json OfHost() {
  const std::time_t now = std::time(nullptr);
  char time[sizeof("2000-01-01T00:00:00Z")] = "";
  std::strftime(time, sizeof(time), "%Y-%m-%dT%H:%M:%SZ", std::gmtime(&now));
  const SystemVersion version = ReadSystemVersion();
  return {{"name", ToString(os::HostName())},
          {"system", version.system},
          {"kernel", version.kernel},
          {"time", time},
          {"cldoctor", SWITCHYARD_VERSION}};
}

Json OfKernel(const KernelCheck& check) {
  if (check.state == KernelCheck::State::kNotTried) return {{"result", "not_tried"}};
  if (check.state == KernelCheck::State::kPassed) return {{"result", "passed"}};
  return {{"result", "failed"}, {"step", check.step},           {"error", check.error},
          {"code", check.code}, {"build_log", check.build_log}, {"last_words", check.last_output}};
}

Json OfDevice(const Device& device) {
  return {{"name", device.name},
          {"type", device.type},
          {"number", device.number},
          {"available", device.available},
          {"usable", device.usable()},
          {"number_by_type", device.number_by_type},
          {"driver_version", device.driver_version},
          {"memory_bytes", device.memory_bytes},
          {"pci_address", FormatPciAddress(device.ids)},
          {"uuid", FormatUuid(device.ids)},
          {"kernel", OfKernel(device.kernel)}};
}

Json OfPlatform(const Platform& platform) {
  return {{"name", platform.name},
          {"version", platform.version},
          {"devices", ArrayOf(platform.devices, OfDevice)}};
}

Json HiddenDevices(const Observation& seen) {
  Json array = Json::array();
  for (const ListedDevice& device : seen.numbered) {
    if (!device.hidden) continue;
    array.push_back(
        {{"name", device.name}, {"type", NameOfType(device.type)}, {"number", device.Number()}});
  }
  return array;
}

const char* NameOf(Source source) {
  constexpr const char* kNames[] = {"environment", "named_file", "user", "prefix", "system"};
  return kNames[static_cast<int>(source)];
}

Json OfSettingsFile(const SettingsFile& file) {
  return {{"path", ToString(file.path)},
          {"source", NameOf(file.source)},
          {"state", NameOf(StateOf(file))},
          {"detail", ToString(file.result.error)}};
}

Json AllSettings(const Diagnosis& diagnosis) {
  constexpr const char* kStates[] = {"in_force", "overridden", "ignored", "for_other_programs"};
  return ArrayOf(InTableOrder(diagnosis.settings), [&](const Assignment& assignment) -> Json {
    const Origin& origin = assignment.origin;
    return {{"name", NameOf(assignment.setting)},
            {"value", ToString(assignment.value)},
            {"state", kStates[static_cast<int>(assignment.state)]},
            {"valid", !CheckAssignment(diagnosis, assignment)},
            {"not_in_effect", WhyNotInEffect(diagnosis, assignment)},
            {"source", NameOf(origin.source)},
            {"file", std::string(origin.path)},
            {"line", origin.line},
            {"section", std::string(origin.section)}};
  });
}

Json SettingsInVariables(const Diagnosis& diagnosis) {
  Json array = Json::array();
  for (const Assignment& assignment : InTableOrder(diagnosis.settings)) {
    if (assignment.origin.source != Source::kEnvironment) continue;
    array.push_back({{"name", NameOf(assignment.setting)},
                     {"value", ToString(assignment.value)},
                     {"honoured", assignment.state == Assignment::State::kInForce &&
                                      WhyNotInEffect(diagnosis, assignment).empty()},
                     {"valid", !CheckAssignment(diagnosis, assignment)}});
  }
  return array;
}

Json OfEntry(const Entry& entry) {
  return {{"source", entry.source},
          {"library", entry.library},
          {"verdict", NameOf(entry.result.status)},
          {"detail", entry.result.detail},
          {"code", entry.result.code},
          {"last_words", entry.alone.last_output}};
}

Json OfPlace(const SearchedPlace& place) {
  return {{"name", place.name}, {"state", NameOf(place.state)}, {"detail", place.detail}};
}

Json OfSkippedByGuard(const SkippedByGuard& skipped) {
  constexpr const char* kStates[] = {"confirmed", "works_now", "not_tried"};
  return {{"program", skipped.program},
          {"library", skipped.library},
          {"verdict", NameOf(skipped.status)},
          {"detail", skipped.detail},
          {"state", kStates[static_cast<int>(skipped.state)]}};
}

Json OfConflict(const Conflict& conflict) {
  return {{"first", conflict.first != nullptr ? conflict.first->library : ""},
          {"second", conflict.second->library}};
}

// `seen` is the loader's test run in the probe, if there was one.
Json OfLoader(const LoaderIdentity& loader, const std::optional<Observation>& seen) {
  Json json = {{"path", loader.path}, {"name", loader.name}, {"version", loader.version}};
  if (!seen) return json;
  json["verdict"] = NameOf(seen->survival.status);
  json["platforms"] = ArrayOf(seen->platforms, OfPlatform);
  return json;
}

Json OfOpened(const OpenedLibrary& library) {
  return {{"name", library.name},
          {"path", library.path},
          {"loaded", library.loaded},
          {"error", library.error}};
}

Json OfStartupReport(const StartupReport& startup_report) {
  Json settings = Json::array();
  for (const SettingInProgram& setting : startup_report.settings) {
    if (setting.name == NameOf(Setting::kStartupReport)) continue;
    settings.push_back({{"name", setting.name},
                        {"value", setting.value},
                        {"file", setting.file},
                        {"line", setting.line}});
  }
  return {{"process", startup_report.process},
          {"program", startup_report.program},
          {"loader", startup_report.loader},
          {"complete", startup_report.is_complete},
          {"settings", settings},
          {"places", ArrayOf(startup_report.places, OfPlace)},
          {"drivers", ArrayOf(startup_report.drivers, OfEntry)},
          {"layers", ArrayOf(startup_report.layers, OfEntry)},
          {"devices", startup_report.devices}};
}

Json OfProgram(const ProgramRun& run) {
  constexpr const char* kEvidenceNames[] = {"seen", "predicted", "none"};
  return {{"status", run.ending.status},
          {"timed_out", run.stopped_after_seconds != 0},
          {"sight", kEvidenceNames[static_cast<int>(run.use.evidence)]},
          {"loader", OfLoader(run.use.loader, run.in_plain_program)},
          {"reason", run.use.reason},
          {"opened", ArrayOf(run.use.opened, OfOpened)},
          {"accounts", ArrayOf(run.startup_reports, OfStartupReport)}};
}

// The output is escaped to ASCII, so that no text from a driver or file can control a terminal.
std::string Dump(const Json& json) {
  return json.dump(2, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string JsonReport(const Diagnosis& diagnosis, const std::vector<Problem>& problems) {
  Json json = {{"usable_devices", diagnosis.together.UsableDevices()},
               {"host", OfHost()},
               {"problems", OfProblems(problems, /*are_notes=*/false)},
               {"notes", OfProblems(problems, /*are_notes=*/true)},
               {"platforms", ArrayOf(diagnosis.together.platforms, OfPlatform)},
               {"hidden_devices", HiddenDevices(diagnosis.together)},
               {"drivers", ArrayOf(diagnosis.drivers.entries, OfEntry)},
               {"driver_places", ArrayOf(diagnosis.drivers.places, OfPlace)},
               {"layers", ArrayOf(diagnosis.layers.entries, OfEntry)},
               {"layer_places", ArrayOf(diagnosis.layers.places, OfPlace)},
               {"conflicts", ArrayOf(diagnosis.conflicts, OfConflict)},
               {"held_back", ArrayOf(diagnosis.guard.skipped, OfSkippedByGuard)},
               {"variables", SettingsInVariables(diagnosis)},
               {"settings", AllSettings(diagnosis)},
               {"settings_files", ArrayOf(diagnosis.settings.files(), OfSettingsFile)},
               {"loader", OfLoader(diagnosis.loader, diagnosis.with_other_loader)}};
  if (diagnosis.program) json["program"] = OfProgram(*diagnosis.program);
  return Dump(json);
}

std::string JsonDeviceList(const Diagnosis& diagnosis) {
  Json devices = Json::array();
  for (const Platform& platform : diagnosis.without_choice.platforms) {
    for (const Device& device : platform.devices) {
      Json json = OfDevice(device);
      // No kernel was run.
      json.erase("usable");
      json.erase("kernel");
      json["platform"] = platform.name;
      json["hidden"] = diagnosis.IsHiddenByChoice(device);
      devices.push_back(json);
    }
  }
  return Dump({{"host", OfHost()}, {"devices", devices}});
}

}  // namespace switchyard::doctor
