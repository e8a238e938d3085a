// The rules for kernels' arguments. They apply before the driver sees a call, since drivers do not
// check all of this, or crash on it.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

struct ArgumentCheck {
  Finding finding;
  bool refuses = false;  // The call must not reach the driver.
};

// Goes around clSetKernelArg and clSetKernelArgSVMPointer. For a sound call it takes no lock.
class SettingArgument {
 public:
  explicit SettingArgument(const CheckedCall& call) : call_(call) {}

  ArgumentCheck Check();

  // After Run or Answer.
  void Finish(const Stack* place) const;

 private:
  ArgumentCheck CheckHandleValue(const Argument& argument);

  const CheckedCall& call_;
  Argument* argument_ = nullptr;
  Object* value_ = nullptr;
};

// For a launch: arguments that were released, or are mapped.
ArgumentCheck CheckArgumentsOfLaunch(const CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_ARGUMENTS_H_
