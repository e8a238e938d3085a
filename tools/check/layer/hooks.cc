// Implements the hooks that the shared interception code calls in the check layer: at start-up,
// around the program's callbacks, and for a failed build. It also reports leaks at exit.

#include "tools/trace/intercept/hooks.h"

#include <utility>

#include "loader/os/library.h"
#include "loader/os/threads.h"
#include "loader/os/unload.h"
#include "loader/settings/values.h"
#include "tools/check/rules/explanations.h"
#include "tools/check/state/leaks.h"
#include "tools/check/state/options.h"
#include "tools/trace/intercept/environment.h"
#include "tools/trace/intercept/recorder.h"

namespace switchyard::check {
namespace {

using trace::Variable;

constinit bool has_started = false;

void ReadIgnoredRules() {
  const Text list = Variable(kIgnoreVariable);
  std::string_view rest = list;
  for (std::string_view name; TakeItem(rest, ',', name);) {
    const Rule rule = FindRule(name);
    if (rule == Rule::kNone) {
      trace::Complain(name, Format("in {} is not the name of a rule", {kIgnoreVariable}));
    } else {
      options.ignores[static_cast<size_t>(rule)] = true;
    }
  }
}

void OnExit(bool /*may_close*/) {
  // On Windows, libraries' destructors run after an abort too.
  if (IsAborting()) return;
  const os::ErrnoAndCancelGuard guard;
  ReportLeaks();
  ReportExit();
}

bool Start() {
  // The layer's state lasts until the process exits, even if the loader is closed and opened again.
  if (has_started) return true;
  const os::ErrnoAndCancelGuard guard;
  const Text folder = Variable(kFolderVariable);
  options.reports_to_cldoctor = !folder.empty() && trace::StartRecordingForDoctor(folder);
  options.checks_bounds = MeansOn(Variable(kBoundsVariable));
  options.aborts = MeansOn(Variable(kAbortVariable));
  ReadIgnoredRules();
  os::PrepareToCaptureStacks();
  os::PinSelf();
  os::CallAtUnload(OnExit);
  return has_started = true;
}

// A callback may use the handle that it is given, even if the program has released it.
void LendToCallback(trace::WrappedCallback& callback) {
  if (callback.kind == trace::CallbackKind::kDestructor) return;
  const Locked locked(objects_lock);
  Object* object = NoteBorrowed(callback.object);
  if (object != nullptr) ++object->holders;
  callback.context = object;
}

void TakeBackFromCallback(const trace::WrappedCallback& callback) {
  auto* object = static_cast<Object*>(callback.context);
  if (object == nullptr) return;
  const Locked locked(objects_lock);
  --object->holders;
  DestroyIfUnused(object);
}

void ReportFailedBuild(const trace::FailedBuild& build) {
  const auto* call_site = static_cast<const Stack*>(build.context);
  if (Object* program = FindLive(build.program);
      program != nullptr && program->kind == ObjectKind::kProgram) {
    const Locked locked(objects_lock);
    program->state.program.build_failed_at = call_site;
  }
  Report({build.slot, call_site, {}, build.returned}, ExplainBuild(build));
}

}  // namespace
}  // namespace switchyard::check

namespace switchyard::trace {

const char* const kLayerName = "Switchyard check";
const char* const kMessagePrefix = "switchyard check: ";

bool StartLayer() { return check::Start(); }
void StopLayer() {}

void OnCallbackStart(WrappedCallback& callback) { check::LendToCallback(callback); }
void OnCallbackEnd(WrappedCallback& callback) { check::TakeBackFromCallback(callback); }
void OnBuildFailed(const FailedBuild& build) { check::ReportFailedBuild(build); }

}  // namespace switchyard::trace
