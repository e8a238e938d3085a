// The heap, as realloc and free.

#ifndef SWITCHYARD_LOADER_BASE_HEAP_H_
#define SWITCHYARD_LOADER_BASE_HEAP_H_

#include <cstddef>

namespace switchyard {

void* Reallocate(void* block, size_t bytes);
void Release(void* block);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_HEAP_H_
