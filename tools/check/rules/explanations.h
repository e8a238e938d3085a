// Declares the rules that find out why the driver has refused a call. They follow the
// specification's list of errors for each function, and find arguments by the parameter names in
// the OpenCL API registry.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_

#include "loader/os/inspection.h"
#include "tools/check/state/findings.h"
#include "tools/trace/intercept/builds.h"

namespace switchyard::check {

// Chooses one explanation for a failed call. A call may have several mistakes, and drivers differ
// in the error that they return for the same mistake. This class keeps the first finding whose
// error matches the driver's. If none matches, it keeps the first finding.
class Explanations {
 public:
  explicit Explanations(cl_int returned) : returned_(returned) {}

  // Returns the stored finding, so that the caller can add notes to it.
  Finding& Add(Finding finding);
  Finding& Add(Rule rule, cl_int error, Text message) {
    return Add({rule, error, std::move(message)});
  }

  Finding Take() { return std::move(best_); }

 private:
  cl_int returned_;
  Finding best_;
  Finding discarded_;
};

// The finding is empty if the failure is no mistake, as when a program asks for a feature or a
// device that the driver lacks.
Finding ExplainFailure(const CheckedCall& call);

Finding ExplainBuild(const trace::FailedBuild& build);

// Each of these applies the rules for one group of functions, and adds its findings to `found`.
void ExplainQueries(const CheckedCall& call, Explanations& found);
void ExplainContextsAndQueues(const CheckedCall& call, Explanations& found);
void ExplainEvents(const CheckedCall& call, Explanations& found);
void ExplainPrograms(const CheckedCall& call, Explanations& found);
void ExplainKernels(const CheckedCall& call, Explanations& found);
void ExplainLaunch(const CheckedCall& call, Explanations& found);
void ExplainAllocation(const CheckedCall& call, Explanations& found);
void ExplainImages(const CheckedCall& call, Explanations& found);
void ExplainTransfers(const CheckedCall& call, Explanations& found);

// The next four rules also apply to a call that has not failed, since some drivers miss the
// mistake.

// Finds a range that extends past the end of a buffer. With --bounds the driver cannot do this,
// since it does not know where the padding starts.
void CheckBufferRanges(const CheckedCall& call, Explanations& found);

// These find an image in place of a buffer or the reverse, and arguments that need more local
// memory than the device has. Drivers crash on both mistakes, so the rules apply before the call.
Finding CheckMemoryTypes(const CheckedCall& call);
Finding CheckLocalArguments(const CheckedCall& call);

// Finds an empty region, or a pitch that is too small for the region's rows or slices.
Finding CheckRegion(const CheckedCall& call);

// What an argument points to. Null if the function has no such parameter, or if the memory cannot
// be read.
template <typename Item>
const Item* ReadArgument(const CheckedCall& call, std::string_view name, size_t count = 1) {
  const auto* items = call.Get<const Item*>(name);
  return items != nullptr && os::IsReadable(items, count * sizeof(Item)) ? items : nullptr;
}

// The device of the call's queue, or null.
cl_device_id DeviceOfQueue(const CheckedCall& call);

// The devices of the context that the call's first object belongs to.
Vector<cl_device_id> DevicesOfContext(const CheckedCall& call);

// The greatest answer to `query` among DevicesOfContext(call).
template <typename Value>
Value GreatestLimit(const CheckedCall& call, cl_device_info query) {
  Value greatest = 0;
  for (cl_device_id device : DevicesOfContext(call))
    greatest = std::max(greatest, Ask<Value>(below.clGetDeviceInfo, device, query));
  return greatest;
}

// These return UINT64_MAX for a result that does not fit.
inline uint64_t Sum(uint64_t left, uint64_t right) {
  return left + std::min(right, UINT64_MAX - left);
}
inline uint64_t Product(uint64_t left, uint64_t right) {
  return right != 0 && left > UINT64_MAX / right ? UINT64_MAX : left * right;
}

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_
