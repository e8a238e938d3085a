// The objects that the program still holds as it exits.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_

#include "tools/check/state/object.h"

namespace switchyard::check {

// Shared virtual memory has no handle, and its address may also be a buffer's host pointer.
void NoteSvmAllocated(const void* pointer, size_t size, const Stack* place);
void NoteSvmFreed(const void* pointer);

void ReportLeaks();

// A library's destructor may run after the layer's. The caller holds objects_lock, and `change` is
// 1 if the program has got its first reference to the object, and -1 if it has released its last.
void CorrectLeaks(const Object& object, int change);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_
