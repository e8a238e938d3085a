// This file implements heap.h on Windows. It uses the process heap, because the DLL may link no C
// runtime.

#include <windows.h>

#include "loader/base/heap.h"

namespace switchyard {

void* Reallocate(void* block, size_t bytes) {
  return NoteIfNull(block == nullptr ? HeapAlloc(GetProcessHeap(), 0, bytes)
                                     : HeapReAlloc(GetProcessHeap(), 0, block, bytes));
}

void Release(void* block) { HeapFree(GetProcessHeap(), 0, block); }

}  // namespace switchyard
