// Adds each trace event of a run to its process's totals and to the JSON timeline. It also counts
// the references to each object, to find the objects that were never released.

#include "tools/cldoctor/trace/conversion.h"

#include <unordered_map>

#include "loader/os/process.h"
#include "tools/cldoctor/layers/layered_run.h"
#include "tools/trace/names/constants.h"
#include "tools/trace/names/functions.h"

namespace switchyard::doctor {
namespace {

using trace::EventHeader;

class ProcessConverter {
 public:
  ProcessConverter(const TracedProcess& process, uint64_t run_ended, trace::TraceWriter* timeline,
                   Totals& totals)
      : process_(process), run_ended_(run_ended), timeline_(timeline), all_totals_(totals) {}

  template <typename Event>
  void Add(const EventHeader& event_header, const Event& trace_event) {
    // The totals are created at the first event, so a process with no events does not appear.
    if (totals_ == nullptr) {
      totals_ = &all_totals_[process_.id];
      totals_->name = process_.name;
      Write(event_header, trace::ProcessName{process_.name});
    }
    if (event_header.time >= last_header_.time) last_header_ = event_header;
    Handle(event_header, trace_event);
  }

  void Finish() {
    if (totals_ == nullptr) return;
    for (const auto& [handle, object] : live_objects_) {
      Leak& leak = totals_->leaks[object.noun];
      ++leak.count;
      leak.bytes += object.bytes;
    }
    for (const auto& [noun, leak] : totals_->leaks)
      Write(last_header_, trace::LeakTotal{noun, leak.count, leak.bytes});
  }

 private:
  struct LiveObject {
    std::string noun;
    uint64_t bytes = 0;
    uint64_t references = 0;
  };

  void Write(const EventHeader& event_header, const auto& event) const {
    if (timeline_ != nullptr) timeline_->Add(process_.id, event_header, event);
  }

  void Handle(const EventHeader& event_header, const trace::CallEvent& call) {
    const std::string_view function = trace::DescribeFunction(call.slot).name;
    if (call.error == CL_SUCCESS) {
      totals_->AddCall(function, call.duration, {});
    } else {
      totals_->AddCall(function, call.duration, trace::DescribeError(call.error).view());
    }
    Write(event_header, call);
  }

  void Handle(const EventHeader& event_header, trace::UnfinishedCallEvent call) {
    totals_->unfinished_calls.push_back(
        {std::string(trace::DescribeFunction(call.slot).name), event_header.thread});
    call.duration = run_ended_ - std::min(run_ended_, event_header.time);
    Write(event_header, call);
  }

  void Handle(const EventHeader& event_header, const trace::CommandTimesEvent& command) {
    const bool is_kernel = !command.kernel.empty();
    totals_->AddCommand(
        {.device = command.device,
         .name = is_kernel ? command.kernel : NameOfCommand(trace::DescribeFunction(command.slot)),
         .is_kernel = is_kernel,
         .has_failed = command.error != CL_SUCCESS,
         .lacks_times = command.lacks_times,
         .nanoseconds = command.duration,
         .bytes = command.bytes});
    Write(event_header, command);
  }

  void Handle(const EventHeader& event_header, const trace::TrackEvent& track) {
    totals_->devices[track.device].name = track.device_name;
    Write(event_header, track);
  }

  void Handle(const EventHeader& event_header, const trace::BuildLogEvent& build) {
    totals_->AddFailedBuild(build.device, build.log);
    Write(event_header, build);
  }

  void Handle(const EventHeader& /*event_header*/, const trace::ObjectEvent& object) {
    using Change = trace::ObjectEvent::Change;
    if (object.change == Change::kMade) {
      // The release of an older object at this address may be recorded a moment later.
      LiveObject& live = live_objects_[object.handle];
      live = {std::string(object.noun), object.bytes, live.references + 1};
      return;
    }
    // An object whose creation was not recorded is ignored. It is a root device, an object that a
    // forked child inherited, or an object that an extension function created.
    const auto live = live_objects_.find(object.handle);
    if (live == live_objects_.end()) return;
    if (object.change == Change::kRetained) {
      ++live->second.references;
    } else if (--live->second.references == 0) {
      live_objects_.erase(live);
    }
  }

  const TracedProcess& process_;
  uint64_t run_ended_;
  trace::TraceWriter* timeline_;
  Totals& all_totals_;
  ProcessTotals* totals_ = nullptr;
  EventHeader last_header_;
  std::unordered_map<uint64_t, LiveObject> live_objects_;  // By handle.
};

}  // namespace

Reading ConvertEventFiles(const Strings& files, trace::TraceWriter* timeline, Totals& totals) {
  const uint64_t run_ended = os::Nanoseconds();
  Reading reading;
  for (const TracedProcess& process : GroupByProcess(files)) {
    ProcessConverter converter(process, run_ended, timeline, totals);
    const auto visit = [&](const EventHeader& event_header, const AnyTraceEvent& any) {
      std::visit([&](const auto* trace_event) { converter.Add(event_header, *trace_event); }, any);
      return !IsInterrupted();
    };
    ReadEventFiles(process, visit, reading);
    // Objects whose release has not been read would look like leaks.
    if (IsInterrupted()) break;
    converter.Finish();
  }
  if (timeline != nullptr) timeline->Finish();
  return reading;
}

}  // namespace switchyard::doctor
