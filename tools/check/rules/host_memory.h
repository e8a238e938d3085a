// Finds host memory that changes while a non-blocking write may still be reading it.
//
// The layer takes a hash of the memory as the write is enqueued. It compares at the start of the
// next call from which the program could learn that the write has finished, and then forgets the
// write. So the outcome does not depend on how fast the driver is.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// These go around every call that reaches the driver, and report what they find.
void CheckHostMemoryBefore(const CheckedCall& call);
void WatchHostMemoryAfter(const CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_
