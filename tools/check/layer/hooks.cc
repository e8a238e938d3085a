// The check layer's start and end, and what it does with callbacks and failed builds.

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
  // What the layer knows lasts until the process ends, even if the loader is closed and opened
  // again.
  if (has_started) return true;
  const os::ErrnoAndCancelGuard guard;
  const Text folder = Variable(kFolderVariable);
  options.has_doctor = !folder.empty() && trace::StartRecordingForDoctor(folder);
  options.checks_bounds = MeansOn(Variable(kBoundsVariable));
  options.aborts = MeansOn(Variable(kAbortVariable));
  ReadIgnoredRules();
  os::PrepareToCaptureStacks();
  os::PinSelf();
  os::CallAtUnload(OnExit);
  return has_started = true;
}

// A callback may use the handle that it is given, though the program has released it.
void LendToCallback(trace::WrappedCallback& relay) {
  if (relay.kind == trace::CallbackKind::kDestructor) return;
  const Locked locked(objects_lock);
  Object* object = HandBack(relay.object);
  if (object != nullptr) ++object->holders;
  relay.context = object;
}

void TakeBackFromCallback(const trace::WrappedCallback& relay) {
  auto* object = static_cast<Object*>(relay.context);
  if (object == nullptr) return;
  const Locked locked(objects_lock);
  --object->holders;
  DestroyIfUnused(object);
}

void ReportFailedBuild(const trace::FailedBuild& build) {
  const auto* place = static_cast<const Stack*>(build.context);
  if (Object* program = FindLive(build.program);
      program != nullptr && program->kind == ObjectKind::kProgram) {
    const Locked locked(objects_lock);
    program->state.program.build_failed_at = place;
  }
  Report({build.slot, place, {}, build.returned}, ExplainBuild(build));
}

}  // namespace
}  // namespace switchyard::check

namespace switchyard::trace {

const char* const kLayerName = "Switchyard check";
const char* const kMessagePrefix = "switchyard check: ";

bool StartLayer() { return check::Start(); }
void StopLayer() {}

void OnCallbackStart(WrappedCallback& relay) { check::LendToCallback(relay); }
void OnCallbackEnd(WrappedCallback& relay) { check::TakeBackFromCallback(relay); }
void OnBuildFailed(const FailedBuild& build) { check::ReportFailedBuild(build); }

}  // namespace switchyard::trace
