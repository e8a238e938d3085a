// What a kernel's parameters are. Most drivers tell only if the program was built with
// -cl-kernel-arg-info, so the layer adds that option, and hides that it did.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Runs clBuildProgram or clCompileProgram.
void RunWithArgumentInfo(CheckedCall& call);

// Answers clGetProgramBuildInfo if it asks for the options. False if the driver is to answer.
bool AnswerBuildOptions(CheckedCall& call);

// Whether all of a context's devices have that option, and clGetKernelArgInfo.
bool HasArgumentInfo(cl_context context);

// Asks the driver for the kernel's name and parameters. Inside a callback it does nothing.
void DescribeKernel(Object& kernel);

// For a kernel that was cloned.
void CopyArguments(const Object& from, Object& to);

// Such as "argument 3 (int height)".
Text NameOfArgument(const KernelState& kernel, cl_uint index);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_
