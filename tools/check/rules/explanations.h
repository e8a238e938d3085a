// Finds out why the driver has refused a call. The rules come from the specification's list of
// errors for each function, and find their arguments by the registry's names for them.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_

#include "loader/os/inspection.h"
#include "tools/check/state/findings.h"
#include "tools/trace/intercept/builds.h"

namespace switchyard::check {

// A call may have several faults, and drivers differ in the error that they give for one. This
// keeps the first whose error is the driver's, or else the first of all.
class Explanations {
 public:
  explicit Explanations(cl_int returned) : returned_(returned) {}

  // Gives the finding, for further notes.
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

// Empty if the call only asked a question, whose answer may be no.
Finding ExplainFailure(const CheckedCall& call);

Finding ExplainBuild(const trace::FailedBuild& build);

// The rules, by their subjects.
void ExplainQueries(const CheckedCall& call, Explanations& found);
void ExplainContextsAndQueues(const CheckedCall& call, Explanations& found);
void ExplainEvents(const CheckedCall& call, Explanations& found);
void ExplainPrograms(const CheckedCall& call, Explanations& found);
void ExplainKernels(const CheckedCall& call, Explanations& found);
void ExplainLaunch(const CheckedCall& call, Explanations& found);
void ExplainAllocation(const CheckedCall& call, Explanations& found);
void ExplainImages(const CheckedCall& call, Explanations& found);
void ExplainTransfers(const CheckedCall& call, Explanations& found);

// These rules also apply to a call that has not failed, since some drivers let the fault pass.

// The driver does not know where a buffer with padding ends.
void CheckBufferRanges(const CheckedCall& call, Explanations& found);

// Drivers crash on these two, so they apply before the call.
Finding CheckMemoryTypes(const CheckedCall& call);
Finding CheckLocalArguments(const CheckedCall& call);

// An empty region, or a pitch that is shorter than its rows.
Finding CheckRegion(const CheckedCall& call);

// What an argument points to. Null if the function has no such parameter, or it cannot be read.
template <typename Item>
const Item* ReadArgument(const CheckedCall& call, std::string_view name, size_t count = 1) {
  const auto* items = call.Get<const Item*>(name);
  return items != nullptr && os::IsReadable(items, count * sizeof(Item)) ? items : nullptr;
}

// The device of the call's queue, or null.
cl_device_id DeviceOfQueue(const CheckedCall& call);

// The devices of the context that the call's first object belongs to.
Vector<cl_device_id> DevicesOfContext(const CheckedCall& call);

// The greatest answer of those devices.
template <typename Value>
Value GreatestLimit(const CheckedCall& call, cl_device_info query) {
  Value greatest = 0;
  for (cl_device_id device : DevicesOfContext(call))
    greatest = std::max(greatest, Ask<Value>(below.clGetDeviceInfo, device, query));
  return greatest;
}

// These give UINT64_MAX for a result that does not fit.
inline uint64_t Sum(uint64_t left, uint64_t right) {
  return left + std::min(right, UINT64_MAX - left);
}
inline uint64_t Product(uint64_t left, uint64_t right) {
  return right != 0 && left > UINT64_MAX / right ? UINT64_MAX : left * right;
}

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_EXPLANATIONS_H_
