// Declares the check for --bounds, which finds kernels that write past the end of a buffer.
//
// The layer asks the driver for a longer buffer than the program asked for. Before a launch, it
// fills that padding with a pattern. It then waits for the kernel and reads the padding back.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Runs clCreateBuffer or clCreateBufferWithProperties with a larger size. Returns the bytes of
// padding, or zero if the buffer could not be padded.
size_t RunWithPadding(CheckedCall& call);

// Finds a range that extends past the end of a buffer. The driver might allow the range because of
// the padding, so a call with a finding must not reach the driver.
Finding CheckRangeWithoutPadding(const CheckedCall& call);

// Subtracts the padding from an answer to CL_MEM_SIZE, after clGetMemObjectInfo has succeeded.
void HidePadding(const CheckedCall& call);

// Runs a launch, and reports each buffer whose padding the kernel has changed.
void RunWithGuardedBuffers(CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_
