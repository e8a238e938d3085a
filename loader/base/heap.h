// The heap, as realloc and free.

#ifndef SWITCHYARD_LOADER_BASE_HEAP_H_
#define SWITCHYARD_LOADER_BASE_HEAP_H_

#include <cstddef>

namespace switchyard {

void* Reallocate(void* block, size_t bytes);
void Release(void* block);

inline constinit bool allocation_has_failed = false;

// Whether Reallocate has ever given null. What was found meanwhile may be incomplete.
inline bool AllocationHasFailed() {
  return __atomic_load_n(&allocation_has_failed, __ATOMIC_RELAXED);
}

// For each system's Reallocate.
inline void* NoteIfNull(void* block) {
  if (block == nullptr) __atomic_store_n(&allocation_has_failed, true, __ATOMIC_RELAXED);
  return block;
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_HEAP_H_
