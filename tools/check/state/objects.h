// Keeps a table of the process's OpenCL objects by handle, including the most recently released
// ones.
//
// The layer holds no reference in the driver. So the driver may reuse the address of a released
// object for a new object at once.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_

#include "tools/check/state/object.h"
#include "tools/trace/intercept/lock.h"

namespace switchyard::check {

extern trace::Lock objects_lock;

// The object, if the program holds a reference to it, and otherwise null. A lookup that finds such
// an object normally takes no lock.
Object* FindLive(const void* handle);

// Whether `handle` points to the dispatch table of a driver that has given the program a handle.
bool LooksLikeObject(const void* handle);

// Remembers the dispatch table of a handle that came from a driver, for LooksLikeObject.
void LearnDispatchTable(const void* handle);

// The caller of each function below must hold objects_lock.

// Like FindLive, but also finds an object that the program has released.
Object* FindAny(const void* handle);

// Whether the program may pass the object to a call: it holds a reference, or has borrowed the
// handle of an object that is still alive.
bool MayUse(const Object& object);

// Adds an object with one reference, replacing any object that had the same handle. Null if memory
// ran out.
Object* AddObject(const void* handle, ObjectKind kind, const char* noun, Object* owner);

// Removes the handle from the table, so that it is unknown to the layer.
void Forget(const void* handle);

// Call this when an object has lost a reference or a holder.
void DestroyIfUnused(Object* object);

// Notes that the driver has given the program a handle without a reference. Returns the object, or
// null if the layer does not know it.
Object* NoteBorrowed(const void* handle);

void ForEachObject(void (*visit)(Object& object, void* context), void* context);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_
