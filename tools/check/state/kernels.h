// Finds out the types and names of a kernel's parameters. Most drivers give them only if the
// program was built with -cl-kernel-arg-info, so the layer adds that option and hides it from the
// application.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Runs clBuildProgram or clCompileProgram, with -cl-kernel-arg-info added where that is possible.
void RunWithArgumentInfo(CheckedCall& call);

// Answers a clGetProgramBuildInfo call that asks for CL_PROGRAM_BUILD_OPTIONS, without the option
// that the layer added. Returns false if the driver should answer the call.
bool AnswerBuildOptions(CheckedCall& call);

// Whether all of a context's devices support -cl-kernel-arg-info and clGetKernelArgInfo.
bool HasArgumentInfo(cl_context context);

// Asks the driver for the kernel's name and parameters. Inside a callback it does nothing.
void DescribeKernel(Object& kernel);

// Copies a kernel's name and arguments to its clone, for clCloneKernel.
void CopyArguments(const Object& from, Object& to);

// Such as "argument 3 (int height)".
Text NameOfArgument(const KernelState& kernel, cl_uint index);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_KERNELS_H_
