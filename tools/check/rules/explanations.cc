// Runs every group of rules on a failed call, and chooses the best explanation. If no rule explains
// the failure, the finding lists the call's arguments.

#include "tools/check/rules/explanations.h"

#include "tools/check/rules/formatting.h"
#include "tools/trace/names/constants.h"

namespace switchyard::check {
namespace {

// Whether the error only tells the program that a platform, device or feature is not available.
bool IsOrdinaryNegativeAnswer(const CheckedCall& call) {
  const cl_int error = call->error();
  const std::string_view name = call->function().name;
  if (error == CL_PLATFORM_NOT_FOUND_KHR || error == CL_DEVICE_NOT_FOUND) return true;
  if (call->slot() == SLOT_OF(clCreateContextFromType)) return error == CL_DEVICE_NOT_AVAILABLE;
  // Programs ask for types and parameters that are newer than the driver, or another vendor's.
  return StartsWith(name, "clGet") &&
         (error == CL_INVALID_VALUE || error == CL_INVALID_OPERATION ||
          error == CL_INVALID_DEVICE_TYPE || error == CL_KERNEL_ARG_INFO_NOT_AVAILABLE ||
          error == CL_INVALID_GL_OBJECT || error == CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

}  // namespace

Finding& Explanations::Add(Finding finding) {
  const bool is_better = !best_ || (finding.error == returned_ && best_.error != returned_);
  Finding& stored = is_better ? best_ : discarded_;
  stored = std::move(finding);
  return stored;
}

Finding ExplainFailure(const CheckedCall& call) {
  Explanations found(call->error());
  ExplainQueries(call, found);
  if (IsOrdinaryNegativeAnswer(call)) return found.Take();
  for (const auto explain :
       {ExplainContextsAndQueues, ExplainPrograms, ExplainKernels, ExplainLaunch, ExplainAllocation,
        ExplainTransfers, ExplainImages, ExplainEvents}) {
    explain(call, found);
  }
  if (Finding finding = found.Take()) return finding;
  const Text outcome = call->succeeded()
                           ? Text("returned NULL")
                           : Format("failed with {}", {trace::DescribeError(call->error()).view()});
  return {Rule::kFailedCall, call->error(),
          Format("it {}: {}", {outcome, DescribeArguments(call)})};
}

cl_device_id DeviceOfQueue(const CheckedCall& call) {
  auto* queue = call.Get<cl_command_queue>("command_queue");
  if (const Object* known = call.ObjectFor("command_queue")) return known->state.queue.device;
  return queue != nullptr ? Ask<cl_device_id>(below.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE)
                          : nullptr;
}

Vector<cl_device_id> DevicesOfContext(const CheckedCall& call) {
  const Object* first = call.ObjectAt(0);
  if (first == nullptr || first->context == nullptr) return {};
  return AskList<cl_device_id>(below.clGetContextInfo, first->context->As<cl_context>(),
                               CL_CONTEXT_DEVICES);
}

}  // namespace switchyard::check
