// Finds host memory that changes while a non-blocking write may still be reading it.
//
// The layer hashes the memory when the write is enqueued. It hashes the memory again at the start
// of the next call from which the program could learn that the write has finished. It compares the
// two hashes, and then forgets the write. So the outcome does not depend on how fast the driver is.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// Call these before and after every call that reaches the driver. The first reports changed memory,
// and the second starts to watch the memory of a new write.
void CheckHostMemoryBefore(const CheckedCall& call);
void WatchHostMemoryAfter(const CheckedCall& call);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_HOST_MEMORY_H_
