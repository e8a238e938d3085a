#include "tools/cldoctor/trace/totals.h"

#include "tools/trace/names/functions.h"

namespace switchyard::doctor {

void Totals::Add(uint32_t process, const AnyRecord& record) {
  if (process != process_) {
    leaks_of_earlier_processes_ = Leaks();
    live_objects_ = {};
    process_ = process;
  }
  std::visit([this](const auto* typed) { this->Take(*typed); }, record);
}

void Totals::Take(const trace::CallRecord& call) {
  FunctionTotals& function = functions_[call.slot];
  ++function.calls;
  function.nanoseconds += call.duration;
  if (call.error == CL_SUCCESS) return;
  ++function.failures;
  ++function.errors[call.error];
}

void Totals::Take(const trace::CommandRecord& command) {
  const bool is_kernel = !command.kernel.empty();
  CommandsByName& table = is_kernel ? kernels_ : other_commands_;
  const std::string_view name =
      is_kernel ? command.kernel : NameOfCommand(trace::DescribeFunction(command.slot));
  auto row = table.find(name);
  if (row == table.end()) row = table.emplace(name, CommandTotals{}).first;
  CommandTotals& totals = row->second;
  ++commands_recorded_;
  ++totals.count;
  if (command.error != CL_SUCCESS) ++totals.failures;
  totals.nanoseconds += command.duration;
  totals.longest = std::max(totals.longest, command.duration);
  totals.bytes += command.bytes;
}

void Totals::Take(const trace::ObjectRecord& object) {
  using Change = trace::ObjectRecord::Change;
  if (object.change == Change::kMade) {
    // The release of an older object at this address may be recorded a moment later.
    LiveObject& live = live_objects_[object.handle];
    live = {std::string(object.noun), object.bytes, live.references + 1};
    return;
  }
  // Others are root devices, a forked child's inheritance, or made by an extension's function.
  const auto live = live_objects_.find(object.handle);
  if (live == live_objects_.end()) return;
  if (object.change == Change::kRetained) {
    ++live->second.references;
  } else if (--live->second.references == 0) {
    live_objects_.erase(live);
  }
}

void Totals::Take(const trace::BuildLogRecord& build) {
  const auto same = std::ranges::find_if(failed_builds_, [&](const FailedBuild& earlier) {
    return earlier.device == build.device && earlier.log == build.log;
  });
  if (same != failed_builds_.end()) {
    ++same->count;
  } else if (failed_builds_.size() < kMostLogs) {
    failed_builds_.push_back({std::string(build.device), std::string(build.log), 1});
  } else {
    ++further_failed_builds_;
  }
}

std::map<std::string, Leak> Totals::Leaks() const {
  std::map<std::string, Leak> leaks = leaks_of_earlier_processes_;
  for (const auto& [handle, object] : live_objects_) {
    Leak& leak = leaks[object.noun];
    ++leak.count;
    leak.bytes += object.bytes;
  }
  return leaks;
}

uint64_t Totals::UntimedCommands() const {
  uint64_t enqueued = 0;
  for (const auto& [slot, function] : functions_) {
    if (trace::DescribeFunction(slot).enqueues_command)
      enqueued += function.calls - function.failures;
  }
  return enqueued - std::min(enqueued, commands_recorded_);
}

}  // namespace switchyard::doctor
