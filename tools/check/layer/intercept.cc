// Takes each call through the rules: those that can keep it from the driver, then the driver, and
// then those that explain a failure.

#include "loader/os/threads.h"
#include "tools/check/rules/arguments.h"
#include "tools/check/rules/bounds.h"
#include "tools/check/rules/explanations.h"
#include "tools/check/rules/handles.h"
#include "tools/check/rules/host_memory.h"
#include "tools/check/state/commands.h"
#include "tools/check/state/kernels.h"
#include "tools/check/state/options.h"
#include "tools/check/state/tracking.h"
#include "tools/trace/intercept/hooks.h"
#include "tools/trace/intercept/recorder.h"

namespace switchyard::check {
namespace {

using trace::Effect;
using trace::OpenCall;

// Runs `work`, so that cldoctor finds the call there if the program crashes or hangs in it.
template <typename Work>
void RunAsOpenCall(const CheckedCall& call, const Stack* place, const Notes& notes, Work work) {
  if (!options.has_doctor) return work();
  CallInProgressEvent record;
  record.slot = call->slot();
  record.stack = IdOf(place);
  if (const char* kernel = call.KernelName()) record.kernel = kernel;
  notes.CopyTo(record.notes);
  const OpenCall open_call({CallInProgressEvent::kKind, os::SystemThreadId(), os::Nanoseconds()},
                           record);
  work();
  const bool only_asks =
      call->slot() == SLOT_OF(clGetEventInfo) || call->slot() == SLOT_OF(clFlush);
  open_call.Close(only_asks ? OpenCall::Progress::kNone : OpenCall::Progress::kMade);
}

void Refuse(CheckedCall& call, const Finding& finding) {
  call->Answer(finding.error);
  Report(call, finding);
  NoteFailure(call);
}

// Programs make this call more often than any other. If it is sound, no thread waits for another.
void SetArgument(CheckedCall& call) {
  Object* kernel = FindLive(call.Get<void*>(0));
  if (kernel == nullptr || kernel->kind != ObjectKind::kKernel) {
    const os::ErrnoAndCancelGuard guard;
    if (const Finding finding = CheckHandles(call)) return Refuse(call, finding);
  } else {
    call.SetObject(0, kernel);
  }
  if (call->slot() == SLOT_OF(clSetKernelArgSVMPointer)) {
    const os::ErrnoAndCancelGuard guard;
    CheckHostMemoryBefore(call);
  }
  SettingArgument setting(call);
  ArgumentCheck check;
  const Stack* caller = call.cheap_place();
  RunAsOpenCall(call, caller, {}, [&] {
    check = setting.Check();
    if (check.refuses) return call->Answer(check.finding.error);
    call->Run();
  });
  if (check.finding || !call->succeeded()) {
    const os::ErrnoAndCancelGuard guard;
    if (!check.finding) check.finding = ExplainFailure(call);
    Report(call, check.finding);
  }
  setting.Finish(call.cheap_place());
}

// Whether a later finding may name this call's place, or the program may hang in it.
bool NeedsWholeStack(const CheckedCall& call) {
  const trace::Function& function = call->function();
  return function.effect == Effect::kCreates || function.effect == Effect::kReleases ||
         call->Waits() || StartsWith(function.name, "clEnqueue") ||
         call->slot() == SLOT_OF(clSetUserEventStatus) || call->slot() == SLOT_OF(clSVMAlloc) ||
         trace::CallbackKindOf(call->slot()) == trace::CallbackKind::kBuild;
}

// False if the call has been refused. `is_explained` is set if its failure would be no news.
bool Admit(CheckedCall& call, bool& is_explained) {
  ArgumentCheck check = {CheckHandles(call), /*refuses=*/true};
  if (!check.finding) check.finding = CheckMemoryTypes(call);
  if (!check.finding && options.checks_bounds) check.finding = CheckRangeWithoutPadding(call);
  if (!check.finding) check.finding = CheckContexts(call, /*is_of_other_driver=*/check.refuses);
  if (!check.finding && call.IsLaunch()) check = CheckArgumentsOfLaunch(call);
  if (!check.finding && call.IsLaunch()) check.finding = CheckLocalArguments(call);
  if (check.finding && check.refuses) {
    Refuse(call, check.finding);
    return false;
  }
  Report(call, check.finding);
  is_explained = check.finding.error != CL_SUCCESS;
  CheckHostMemoryBefore(call);
  return true;
}

// Gives the bytes of padding that it has added to a new buffer.
size_t Run(CheckedCall& call) {
  switch (call->slot()) {
    case SLOT_OF(clBuildProgram):
    case SLOT_OF(clCompileProgram):
      RunWithArgumentInfo(call);
      return 0;
    case SLOT_OF(clGetProgramBuildInfo):
      if (AnswerBuildOptions(call)) return 0;
      break;
    case SLOT_OF(clReleaseProgram):
      if (!trace::PostponeRelease(call.Get<cl_program>(0))) break;
      call->Answer(CL_SUCCESS);
      return 0;
    case SLOT_OF(clCreateBuffer):
    case SLOT_OF(clCreateBufferWithProperties):
      if (options.checks_bounds) return RunWithPadding(call);
      break;
    default:
      if (!options.checks_bounds || !call.IsLaunch()) break;
      RunWithGuardedBuffers(call);
      return 0;
  }
  call->Run();
  if (call->slot() == SLOT_OF(clGetMemObjectInfo) && call->succeeded()) HidePadding(call);
  return 0;
}

bool HasFailed(const CheckedCall& call) {
  return !call->succeeded() ||
         (call->slot() == SLOT_OF(clSVMAlloc) && call->result<void*>() == nullptr);
}

void CheckAnyCall(CheckedCall& call) {
  bool is_explained = false;
  Notes waits_for;
  {
    const os::ErrnoAndCancelGuard guard;
    if (NeedsWholeStack(call)) call.place();
    if (!Admit(call, is_explained)) return;
    if (call->Waits() && options.has_doctor) {
      const Locked locked(objects_lock);
      DescribeWait(call, waits_for);
    }
  }
  trace::WrappedCallback* relay = trace::WrapCallback(*call);
  trace::BuildWatch build(*call, relay, call.cheap_place());
  Tracking tracking(call);
  size_t padding = 0;
  RunAsOpenCall(call, call.cheap_place(), waits_for, [&] { padding = Run(call); });

  const os::ErrnoAndCancelGuard guard;
  if (!call->succeeded()) trace::UnwrapCallback(*call, relay);
  tracking.Finish(padding);
  WatchHostMemoryAfter(call);
  build.Finish();
  if (!HasFailed(call)) return Report(call, CheckRegion(call));
  if (!is_explained && !trace::MeansFailedBuild(call->error())) Report(call, ExplainFailure(call));
  NoteFailure(call);
}

}  // namespace
}  // namespace switchyard::check

namespace switchyard::trace {

void Intercept(Call& call) {
  ExamineAnyEndedBuilds();
  check::CheckedCall checked(call);
  if (call.slot() == SLOT_OF(clSetKernelArg) || call.slot() == SLOT_OF(clSetKernelArgSVMPointer)) {
    check::SetArgument(checked);
  } else {
    check::CheckAnyCall(checked);
  }
  ExamineAnyEndedBuilds();
}

}  // namespace switchyard::trace
