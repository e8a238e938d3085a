// --bounds: finds kernels that write past the end of a buffer.
//
// The driver's buffer is longer than the program's. Before a launch the layer fills that padding
// with a pattern, and then waits for the kernel and reads it back.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Runs clCreateBuffer or clCreateBufferWithProperties. Gives the bytes of padding, which may be
// none.
size_t RunWithPadding(CheckedCall& call);

// A range that the driver would allow only because of the padding. The call must then not reach it.
Finding CheckRangeWithoutPadding(const CheckedCall& call);

// After clGetMemObjectInfo has succeeded.
void HidePadding(const CheckedCall& call);

// Runs a launch, and reports what it finds.
void RunWithGuardedBuffers(CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_BOUNDS_H_
