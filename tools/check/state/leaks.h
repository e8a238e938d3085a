// Reports the objects and shared virtual memory that the program still holds when it exits.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_

#include "tools/check/state/object.h"

namespace switchyard::check {

// Shared virtual memory is tracked apart from objects. It has no handle, and its address may also
// be a buffer's host pointer.
void NoteSvmAllocated(const void* pointer, size_t size, const Stack* call_site);
void NoteSvmFreed(const void* pointer);

void ReportLeaks();

// Corrects the leaks that ReportLeaks has sent to cldoctor, since a library's destructor may run
// after the layer's destructor. `change` is 1 if the program has got its first reference to the
// object, and -1 if it has released its last. The caller must hold objects_lock.
void CorrectLeaks(const Object& object, int change);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_LEAKS_H_
