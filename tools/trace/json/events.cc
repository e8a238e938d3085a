// Writes each kind of trace event as one object of the Trace Event JSON format. Calls appear on
// their thread's track, and device commands on tracks that belong to their queue.

#include "tools/trace/json/events.h"

#include "tools/trace/json/arguments.h"

namespace switchyard::trace {
namespace {

// The fields that every event has, since readers of version 1 expect them all.
struct Common {
  std::string_view name;
  std::string_view category;
  std::string_view phase = "X";
  uint32_t process = 0;
  uint32_t thread = 0;
  uint64_t start = 0;
  uint64_t duration = 0;
};

void Begin(const Common& event, JsonText& out) {
  out.Append(R"({"name":)");
  out.String(event.name);
  out.Append(R"(,"cat":")");
  out.Append(event.category);
  out.Append(R"(","ph":")");
  out.Append(event.phase);
  out.Append(R"(","pid":)");
  out.AppendDecimal(event.process);
  out.Append(R"(,"tid":)");
  out.AppendDecimal(event.thread);
  out.Append(R"(,"ts":)");
  out.Microseconds(event.start);
  out.Append(R"(,"dur":)");
  out.Microseconds(event.duration);
}

void BeginArguments(JsonText& out) { out.Append(R"(,"args":{)"); }
void End(JsonText& out) { out.Append("}}"); }

// Appends one end of the arrow that a viewer draws from a call to its command. The arrow's id is
// made from the call's thread and start time, which identify the call.
void AppendArrow(std::string_view end, uint32_t thread, uint64_t call_began, JsonText& out) {
  out.Next("bind_id");
  out.Address(call_began ^ (uint64_t{thread} << 42));
  out.Next(end);
  out.Append("true");
}

// A viewer shows each track of a queue as a thread, so a track needs a thread id. These ids are
// higher than the id of any real thread.
uint32_t ThreadOfTrack(uint32_t queue, uint32_t track) {
  constexpr uint32_t kFirst = 1'000'000'000;
  return kFirst + queue * static_cast<uint32_t>(kMostTracksInQueue) + track;
}

void AppendWorkSize(std::string_view name, const WorkSize& size, JsonText& out) {
  if (size.dimensions == 0) return;
  out.Next(name);
  out.Append("[");
  for (size_t index = 0; index < size.dimensions; ++index) {
    out.Next();
    out.Unsigned(size.items[index]);
  }
  out.Append("]");
}

}  // namespace

void AppendEvent(uint32_t process, const EventHeader& event_header, const CallEvent& call,
                 JsonText& out) {
  const Function& function = DescribeFunction(call.slot);
  const uint64_t began = event_header.time - call.duration;
  Begin({function.name, "OpenCL", "X", process, event_header.thread, began, call.duration}, out);
  if (call.is_timed) AppendArrow("flow_out", event_header.thread, began, out);
  BeginArguments(out);
  AppendArguments(function, call, Returned::kYes, out);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& event_header, const UnfinishedCallEvent& call,
                 JsonText& out) {
  const Function& function = DescribeFunction(call.slot);
  Begin({function.name, "OpenCL", "X", process, event_header.thread, event_header.time,
         call.duration},
        out);
  BeginArguments(out);
  AppendArguments(function, call, Returned::kNo, out);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& /*event_header*/,
                 const CommandTimesEvent& command, JsonText& out) {
  const std::string_view kind = NameOfCommand(DescribeFunction(command.slot));
  Begin({command.kernel.empty() ? kind : command.kernel, "device", "X", process,
         ThreadOfTrack(command.queue, command.track), command.start, command.duration},
        out);
  AppendArrow("flow_in", command.calling_thread, command.call_began, out);
  BeginArguments(out);
  out.Next("command");
  out.String(kind);
  out.Next("queue");
  out.Unsigned(command.queue);
  out.Next("device");
  out.Unsigned(command.device);
  out.Next("waited");
  out.Microseconds(command.wait);
  if (command.lacks_times) {
    out.Next("untimed");
    out.Append("true");
  }
  AppendWorkSize("global_work_size", command.global_size, out);
  AppendWorkSize("local_work_size", command.local_size, out);
  if (command.bytes != 0) {
    out.Next("bytes");
    out.Unsigned(command.bytes);
  }
  if (command.error != CL_SUCCESS) AppendError(command.error, out);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& event_header, const TrackEvent& track,
                 JsonText& out) {
  FixedText<kLongestString + 64> name;
  name.Append("Queue ");
  name.AppendDecimal(track.queue);
  if (track.track != 0) {
    name.Append(", track ");
    name.AppendDecimal(uint64_t{track.track} + 1);
  }
  name.Append(": ");
  name.Append(track.device_name);
  Begin({"thread_name", "__metadata", "M", process, ThreadOfTrack(track.queue, track.track),
         event_header.time},
        out);
  BeginArguments(out);
  out.Next("name");
  out.String(name.view());
  out.Next("device");
  out.Unsigned(track.device);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& event_header, const BuildLogEvent& build,
                 JsonText& out) {
  Begin({"Build log", "build", "X", process, event_header.thread, event_header.time}, out);
  BeginArguments(out);
  out.Next("program");
  out.Address(build.program);
  out.Next("device");
  out.String(build.device);
  out.Next("log");
  out.String(build.log);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& event_header, const ProcessName& name,
                 JsonText& out) {
  Begin({"process_name", "__metadata", "M", process, event_header.thread, event_header.time}, out);
  BeginArguments(out);
  out.Next("name");
  out.String(name.name);
  End(out);
}

void AppendEvent(uint32_t process, const EventHeader& event_header, const LeakTotal& leak,
                 JsonText& out) {
  Begin({"Never released", "leak", "X", process, event_header.thread, event_header.time}, out);
  BeginArguments(out);
  out.Next("kind");
  out.String(leak.noun);
  out.Next("count");
  out.Unsigned(leak.count);
  out.Next("bytes");
  out.Unsigned(leak.bytes);
  End(out);
}

}  // namespace switchyard::trace
