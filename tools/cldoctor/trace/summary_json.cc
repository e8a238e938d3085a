// Formats the summary of a trace as JSON, for scripts. docs/tracing.md lists its fields.

#include "nlohmann/json.hpp"
#include "tools/cldoctor/trace/summary.h"

namespace switchyard::doctor {
namespace {

using Json = nlohmann::ordered_json;

double Microseconds(uint64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

Json OfCommands(const ByName<CommandTotals>& table) {
  Json rows = Json::array();
  for (const auto& [name, commands] : table) {
    const auto time = [has_times = commands.timed != 0](uint64_t nanoseconds) {
      return has_times ? Json(Microseconds(nanoseconds)) : Json();
    };
    rows.push_back({{"name", name},
                    {"count", commands.count},
                    {"failed", commands.failures},
                    {"time_us", time(commands.nanoseconds)},
                    {"longest_us", time(commands.longest)},
                    {"bytes", commands.bytes}});
  }
  return rows;
}

Json OfProcess(uint32_t id, const ProcessTotals& process) {
  Json json = {{"pid", id}, {"name", process.name}};
  for (const char* list : {"functions", "unfinished_calls", "devices", "failed_builds", "leaks"})
    json[list] = Json::array();
  for (const auto& [name, function] : process.functions) {
    json["functions"].push_back({{"name", name},
                                 {"calls", function.calls},
                                 {"failed", function.failures},
                                 {"time_us", Microseconds(function.nanoseconds)},
                                 {"errors", function.errors}});
  }
  for (const UnfinishedCall& call : process.unfinished_calls)
    json["unfinished_calls"].push_back({{"name", call.function}, {"thread", call.thread}});
  for (const auto& [number, device] : process.devices) {
    json["devices"].push_back({{"number", number},
                               {"name", device.name},
                               {"gives_times", !device.lacks_times},
                               {"kernels", OfCommands(device.kernels)},
                               {"commands", OfCommands(device.other_commands)}});
  }
  for (const FailedBuild& build : process.failed_builds)
    json["failed_builds"].push_back(
        {{"device", build.device}, {"count", build.count}, {"log", build.log}});
  for (const auto& [noun, leak] : process.leaks)
    json["leaks"].push_back({{"kind", noun}, {"count", leak.count}, {"bytes", leak.bytes}});
  json["further_failed_builds"] = process.further_failed_builds;
  return json;
}

}  // namespace

Json SummaryAsJson(const Totals& totals, const Strings& gaps) {
  Json processes = Json::array();
  for (const auto& [id, process] : totals) processes.push_back(OfProcess(id, process));
  return {{"version", 1}, {"processes", processes}, {"gaps", gaps}};
}

}  // namespace switchyard::doctor
