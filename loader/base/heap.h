// This header declares the equivalents of realloc and free that code with no C++ runtime allocates
// through.

#ifndef SWITCHYARD_LOADER_BASE_HEAP_H_
#define SWITCHYARD_LOADER_BASE_HEAP_H_

#include <cstddef>

#include "loader/base/compiler.h"

namespace switchyard {

void* Reallocate(void* block, size_t bytes);
void Release(void* block);

inline constinit bool allocation_has_failed = false;

// Whether Reallocate has ever returned null. If so, a list that was built in that time may be
// incomplete.
inline bool AllocationHasFailed() { return AtomicLoad<kRelaxed>(allocation_has_failed); }

// Returns `block`, and records a failure if it is null. Each system's Reallocate calls this.
inline void* NoteIfNull(void* block) {
  if (block == nullptr) AtomicStore<kRelaxed>(allocation_has_failed, true);
  return block;
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_HEAP_H_
