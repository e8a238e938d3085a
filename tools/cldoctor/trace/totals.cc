// Adds calls, commands and failed builds to a process's totals. Failed builds with the same device
// and log are counted together.

#include "tools/cldoctor/trace/totals.h"

#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

template <typename Value>
Value& RowOf(ByName<Value>& table, std::string_view name) {
  const auto row = table.find(name);
  return (row != table.end() ? row : table.emplace(name, Value{}).first)->second;
}

}  // namespace

void ProcessTotals::AddCall(std::string_view function, uint64_t nanoseconds,
                            std::string_view error) {
  FunctionTotals& totals = RowOf(functions, function);
  ++totals.calls;
  totals.nanoseconds += nanoseconds;
  if (error.empty()) return;
  ++totals.failures;
  ++RowOf(totals.errors, error);
}

void ProcessTotals::AddCommand(const FinishedCommand& command) {
  DeviceTotals& device = devices[command.device];
  CommandTotals& totals =
      RowOf(command.is_kernel ? device.kernels : device.other_commands, command.name);
  device.lacks_times |= command.lacks_times;
  ++totals.count;
  if (command.has_failed) ++totals.failures;
  if (!command.has_failed && !command.lacks_times) ++totals.timed;
  totals.nanoseconds += command.nanoseconds;
  totals.longest = std::max(totals.longest, command.nanoseconds);
  totals.bytes += command.bytes;
}

void ProcessTotals::AddFailedBuild(std::string_view device, std::string_view log) {
  const auto same = std::ranges::find_if(failed_builds, [&](const FailedBuild& earlier) {
    return earlier.device == device && earlier.log == log;
  });
  if (same != failed_builds.end()) {
    ++same->count;
  } else if (failed_builds.size() < kMostLogs) {
    failed_builds.push_back({std::string(device), std::string(log), 1});
  } else {
    ++further_failed_builds;
  }
}

uint64_t ProcessTotals::CountUnseenCommands() const {
  uint64_t enqueued = 0;
  for (uint32_t slot = 0; slot < kSlotCount; ++slot) {
    const trace::Function& function = trace::DescribeFunction(slot);
    const auto row = function.enqueues_command ? functions.find(function.name) : functions.end();
    if (row != functions.end()) enqueued += row->second.calls - row->second.failures;
  }
  uint64_t seen = 0;
  for (const auto& [number, device] : devices) {
    for (const auto* table : {&device.kernels, &device.other_commands}) {
      for (const auto& [command, totals] : *table) seen += totals.count;
    }
  }
  return enqueued - std::min(enqueued, seen);
}

}  // namespace switchyard::doctor
