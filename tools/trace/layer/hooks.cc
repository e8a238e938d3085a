// Defines how the trace layer handles each OpenCL call, callback and failed build. These are the
// functions that intercept/hooks.h declares.

#include "tools/trace/intercept/hooks.h"

#include "loader/os/threads.h"
#include "loader/os/unload.h"
#include "tools/trace/intercept/builds.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/layer/details.h"
#include "tools/trace/layer/enqueuing.h"
#include "tools/trace/layer/event_release.h"
#include "tools/trace/layer/hidden_profiling.h"
#include "tools/trace/layer/objects.h"
#include "tools/trace/layer/session.h"

namespace switchyard::trace {
namespace {

// Runs the call. Failed builds are tracked only under cldoctor, whose summary shows their logs.
void RunAndWatchBuilds(Call& call, WrappedCallback* callback) {
  if (!options.has_summary) return call.Run();
  if (call.slot() == SLOT_OF(clReleaseProgram) && PostponeRelease(call.Get<cl_program>(0)))
    return call.Answer(CL_SUCCESS);
  if (call.function().Find(Role::kCallback) == kNoParameter) return call.Run();
  BuildWatch build(call, callback, /*context=*/nullptr);
  call.Run();
  build.Finish();
}

void RunAndRecord(Call& call, WrappedCallback* callback) {
  const uint32_t thread = os::SystemThreadId();
  UnfinishedCallEvent trace_event;
  trace_event.slot = call.slot();
  trace_event.argument_count = static_cast<uint8_t>(call.function().parameter_count);
  for (size_t index = 0; index < trace_event.argument_count; ++index)
    trace_event.arguments[index] = call.Get<uint64_t>(index);
  CommandTimer command(call);

  const uint64_t began = os::Nanoseconds();
  const OpenCall open_call({TraceEventKind::kUnfinishedCall, thread, began}, trace_event);
  RunAndWatchBuilds(call, callback);
  const uint64_t ended = os::Nanoseconds();

  trace_event.duration = ended - began;
  trace_event.error = call.error();
  trace_event.result = call.result<uint64_t>();
  trace_event.is_timed = command.KeepForTiming(began, ended);
  if (call.function().points_to_details) AddDetails(call, command.kernel_name(), trace_event);
  RecordReferences(call);
  open_call.CloseWith<CallEvent>(ended, trace_event);
  WriteIfLate(thread);
}

}  // namespace

const char* const kLayerName = "Switchyard trace";
const char* const kMessagePrefix = "switchyard trace: ";

bool StartLayer() {
  if (!StartSession()) return false;
  // Older loaders never call clDeinitLayer.
  os::CallAtUnload([](bool /*may_close*/) { EndSession(); });
  if (options.times_devices) HideProfiling(next);
  return true;
}

void StopLayer() { EndSession(); }

void Intercept(Call& call) {
  ExamineAnyEndedBuilds();
  WrappedCallback* callback =
      options.has_summary || options.times_devices ? WrapCallback(call) : nullptr;
  if (options.times_devices) ReleaseHeldEventsBefore(call, callback);
  if (options.is_recorded[call.slot()]) {
    RunAndRecord(call, callback);
  } else {
    RunAndWatchBuilds(call, callback);
    RecordReferences(call);
  }
  if (!call.succeeded()) UnwrapCallback(call, callback);
  if (options.times_devices) ReleaseHeldEventsAfter(call);
  ExamineAnyEndedBuilds();
}

void OnCallbackStart(WrappedCallback& /*callback*/) {}

void OnCallbackEnd(WrappedCallback& callback) {
  if (options.times_devices) NoteCallbackEnded(callback);
}

void OnBuildFailed(const FailedBuild& build) {
  if (!IsInSession()) return;
  ForEachBuildLog(build.program, [&](std::string_view device, std::string_view log) {
    BuildLogEvent trace_event = {BitsOf(build.program), device, log};
    WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), trace_event);
  });
}

}  // namespace switchyard::trace
