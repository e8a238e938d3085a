// The parts of memory objects that the host has mapped. The caller of each function holds
// objects_lock.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// For each object. The layer does not note further ones.
inline constexpr size_t kMostMappings = 256;

// After a command has been enqueued.
void TrackMappings(const CheckedCall& call);

// A mapping of any of the object's bytes, also through its owner or a sub-buffer. One for writing
// comes first. Null if there is none.
const Mapping* FindMapping(const Object& memory);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_
