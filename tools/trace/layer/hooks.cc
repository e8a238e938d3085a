// What the trace layer does with each call, callback and failed build.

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

// Runs the call. Only the summary has build logs.
void RunAndWatchBuilds(Call& call, WrappedCallback* relay) {
  if (!options.has_summary) return call.Run();
  if (call.slot() == SLOT_OF(clReleaseProgram) && PostponeRelease(call.Get<cl_program>(0)))
    return call.Answer(CL_SUCCESS);
  if (call.function().Find(Role::kCallback) == kNoParameter) return call.Run();
  BuildWatch build(call, relay, /*context=*/nullptr);
  call.Run();
  build.Finish();
}

void RunAndRecord(Call& call, WrappedCallback* relay) {
  const uint32_t thread = os::SystemThreadId();
  UnfinishedCallEvent record;
  record.slot = call.slot();
  record.argument_count = static_cast<uint8_t>(call.function().parameter_count);
  for (size_t index = 0; index < record.argument_count; ++index)
    record.arguments[index] = call.Get<uint64_t>(index);
  Enqueuing command(call);

  const uint64_t began = os::Nanoseconds();
  const OpenCall open_call({TraceEventKind::kUnfinishedCall, thread, began}, record);
  RunAndWatchBuilds(call, relay);
  const uint64_t ended = os::Nanoseconds();

  record.duration = ended - began;
  record.error = call.error();
  record.result = call.result<uint64_t>();
  record.is_timed = command.Follow(began, ended);
  if (call.function().points_to_details) AddDetails(call, command.kernel_name(), record);
  RecordReferences(call);
  open_call.CloseWith<CallEvent>(ended, record);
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
  WrappedCallback* relay =
      options.has_summary || options.times_devices ? WrapCallback(call) : nullptr;
  if (options.times_devices) ReleaseHeldEventsBefore(call, relay);
  if (options.is_picked[call.slot()]) {
    RunAndRecord(call, relay);
  } else {
    RunAndWatchBuilds(call, relay);
    RecordReferences(call);
  }
  if (!call.succeeded()) UnwrapCallback(call, relay);
  if (options.times_devices) ReleaseHeldEventsAfter(call);
  ExamineAnyEndedBuilds();
}

void OnCallbackStart(WrappedCallback& /*relay*/) {}

void OnCallbackEnd(WrappedCallback& relay) {
  if (options.times_devices) NoteCallbackEnded(relay);
}

void OnBuildFailed(const FailedBuild& build) {
  if (!IsInSession()) return;
  ForEachBuildLog(build.program, [&](std::string_view device, std::string_view log) {
    BuildLogEvent record = {BitsOf(build.program), device, log};
    WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), record);
  });
}

}  // namespace switchyard::trace
