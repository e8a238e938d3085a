// Reads the trace layer's environment variables and starts recording. Under cldoctor the layer only
// writes event files. Without cldoctor it also converts them to a JSON trace when the session ends.

#include "tools/trace/layer/session.h"

#include <atomic>

#include "loader/settings/patterns.h"
#include "loader/settings/values.h"
#include "tools/trace/event_files/file_name.h"
#include "tools/trace/intercept/environment.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/json/completion.h"
#include "tools/trace/names/functions.h"

namespace switchyard::trace {

constinit Options options;

namespace {

constinit std::atomic<bool> is_in_session = false;
// The thread that ended the session, if the layer runs without cldoctor. Otherwise 0.
constinit std::atomic<uint32_t> ending_thread = 0;
constinit os::Path trace_path;

bool StartWithoutDoctor() {
  const Text pattern = Variable(kFileVariable);
  const FileName name =
      ExpandFileName(pattern.empty() ? "opencl-trace-%p.json" : pattern.view(), os::ProcessId());
  if (!name.fault.empty()) {
    Complain(pattern, name.fault);
    return false;
  }
  const Text& path = name.path;
  if (const char* fault = PrepareTrace(path.c_str(), trace_path)) {
    Complain(path, fault);
    return false;
  }
  StartRecording(FolderOfEventFiles(trace_path));
  return true;
}

// This may run in a signal handler that has called exit, so it uses the heap only to report errors.
void WriteTrace() {
  const uint64_t lost = CloseEventFiles();
  const Completion completion = CompleteTrace(trace_path);
  if (lost != 0) Complain(trace_path.view(), Format("lacks {} events", {lost}));
  if (completion.files_damaged != 0) Complain(trace_path.view(), "lacks events that were damaged");
  if (completion.fault != nullptr) {
    Complain(trace_path.view(),
             Format("{}. Fix that, and run cldoctor trace --complete on it", {completion.fault}));
  }
}

}  // namespace

bool StartSession() {
  const os::ErrnoAndCancelGuard guard;
  const Text folder = Variable(kFolderVariable);
  const Text only = Variable(kOnlyVariable);
  options.has_summary = !folder.empty();
  options.times_devices = MeansOn(Variable(kDeviceVariable));
  for (uint32_t slot = 0; slot < kSlotCount; ++slot)
    options.is_recorded[slot] =
        !HasItems(only, ',') || MatchesAny(only, DescribeFunction(slot).name);
  ending_thread = 0;
  is_in_session = options.has_summary ? StartRecordingForDoctor(folder) : StartWithoutDoctor();
  return is_in_session;
}

void EndSession() {
  if (!is_in_session.exchange(false)) return;
  const os::ErrnoAndCancelGuard guard;
  if (options.has_summary) {
    CloseEventFiles();
    return;
  }
  RecordOnly(os::SystemThreadId());
  WriteTrace();
  ending_thread = os::SystemThreadId();
}

bool IsInSession() { return is_in_session; }

void WriteIfLate(uint32_t thread) {
  if (ending_thread.load(std::memory_order_relaxed) != thread) return;
  const os::ErrnoAndCancelGuard guard;
  WriteTrace();
}

}  // namespace switchyard::trace
