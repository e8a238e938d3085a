// This file implements heap.h on POSIX systems, with the C library's realloc and free.

#include <cstdlib>

#include "loader/base/heap.h"

namespace switchyard {

void* Reallocate(void* block, size_t bytes) { return NoteIfNull(std::realloc(block, bytes)); }

void Release(void* block) { std::free(block); }

}  // namespace switchyard
