// Tracks which parts of memory objects the host has mapped. The caller of each function must hold
// objects_lock.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_

#include "tools/check/state/checked_call.h"

namespace switchyard::check {

// The layer tracks at most this many mappings of one object, and ignores any further ones.
inline constexpr size_t kMostMappings = 256;

// Call this after a command has been enqueued. It acts only on map and unmap commands.
void TrackMappings(const CheckedCall& call);

// Finds a mapping of any of the object's bytes. It may be a mapping of the object itself, of its
// parent buffer, or of its most recently mapped sub-buffer. A mapping for writing is preferred.
// Null if there is none.
const Mapping* FindMapping(const Object& memory);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_MAPPINGS_H_
