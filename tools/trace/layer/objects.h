// Records the program's own references, from which the summary learns what was never released.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

// A null handle is passed over.
void NoteMade(const char* noun, const void* handle);
void NoteMade(const char* noun, cl_mem memory);
void NoteRetained(const void* handle);
void NoteReleased(const void* handle);

template <typename Handle>
void NoteEachMade(const char* noun, const Handle* handles, cl_uint count) {
  for (cl_uint index = 0; handles != nullptr && index < count; ++index)
    NoteMade(noun, handles[index]);
}

// Shared virtual memory has no handles, and functions of its own.
void FollowSharedMemory(DispatchTable& table);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
