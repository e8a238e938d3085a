// Declares the rules for kernel arguments. They apply before the driver gets a call, since drivers
// miss some of these mistakes and crash on others.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

struct ArgumentCheck {
  Finding finding;
  bool refuses = false;  // The call must not reach the driver.
};

// Checks and tracks one call of clSetKernelArg or clSetKernelArgSVMPointer. Call Check before the
// driver gets the call, and Finish afterwards. A valid call takes no lock.
class SetArgumentChecker {
 public:
  explicit SetArgumentChecker(const CheckedCall& call) : call_(call) {}

  ArgumentCheck Check();

  // Stores the outcome in the kernel's state, after the call has been run or refused.
  void Finish(const Stack* call_site) const;

 private:
  ArgumentCheck CheckHandleValue(const Argument& argument);

  const CheckedCall& call_;
  Argument* argument_ = nullptr;
  Object* value_ = nullptr;
};

// Finds an argument of a launch that has been released, or that the host has mapped.
ArgumentCheck CheckArgumentsOfLaunch(const CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_
