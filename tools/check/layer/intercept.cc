// Handles each OpenCL call of the program in three steps. It applies the rules that can refuse the
// call, passes the call to the driver, and then applies the rules that explain a failure.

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

// Runs `work` while the event file lists the call as in progress. cldoctor can then name the call
// if the program crashes or hangs in it.
template <typename Work>
void RunAsOpenCall(const CheckedCall& call, const Stack* call_site, const Notes& notes, Work work) {
  if (!options.reports_to_cldoctor) return work();
  CallInProgressEvent trace_event;
  trace_event.slot = call->slot();
  trace_event.stack = IdOf(call_site);
  if (const char* kernel = call.KernelName()) trace_event.kernel = kernel;
  notes.CopyTo(trace_event.notes);
  const OpenCall open_call({CallInProgressEvent::kKind, os::SystemThreadId(), os::Nanoseconds()},
                           trace_event);
  work();
  const bool is_polling =
      call->slot() == SLOT_OF(clGetEventInfo) || call->slot() == SLOT_OF(clFlush);
  open_call.Close(is_polling ? OpenCall::Progress::kNone : OpenCall::Progress::kMade);
}

void Refuse(CheckedCall& call, const Finding& finding) {
  call->Answer(finding.error);
  Report(call, finding);
  NoteFailure(call);
}

// Programs call clSetKernelArg more often than any other function, so it has its own fast path. For
// a valid call, no thread waits for another.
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
  SetArgumentChecker setting(call);
  ArgumentCheck check;
  const Stack* caller = call.cheap_call_site();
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
  setting.Finish(call.cheap_call_site());
}

// Whether a later finding may point to this call, or the program may hang in this call.
bool NeedsWholeStack(const CheckedCall& call) {
  const trace::Function& function = call->function();
  return function.effect == Effect::kCreates || function.effect == Effect::kReleases ||
         call->Waits() || StartsWith(function.name, "clEnqueue") ||
         call->slot() == SLOT_OF(clSetUserEventStatus) || call->slot() == SLOT_OF(clSVMAlloc) ||
         trace::CallbackKindOf(call->slot()) == trace::CallbackKind::kBuild;
}

// Applies the rules that run before the driver. Returns false if a rule has refused the call. Sets
// `is_explained` if a finding has already been reported that explains why the driver may fail it.
bool CheckBeforeDriver(CheckedCall& call, bool& is_explained) {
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

// Runs the call. Returns the bytes of padding that were added to a new buffer, and otherwise zero.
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
    if (NeedsWholeStack(call)) call.call_site();
    if (!CheckBeforeDriver(call, is_explained)) return;
    if (call->Waits() && options.reports_to_cldoctor) {
      const Locked locked(objects_lock);
      DescribeWait(call, waits_for);
    }
  }
  trace::WrappedCallback* wrapped_callback = trace::WrapCallback(*call);
  trace::BuildWatch build(*call, wrapped_callback, call.cheap_call_site());
  Tracking tracking(call);
  size_t padding = 0;
  RunAsOpenCall(call, call.cheap_call_site(), waits_for, [&] { padding = Run(call); });

  const os::ErrnoAndCancelGuard guard;
  if (!call->succeeded()) trace::UnwrapCallback(*call, wrapped_callback);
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
