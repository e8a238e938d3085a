// All objects of the process by their handles, and the last ones that were released.
//
// The layer holds no reference in the driver, so an address can be that of a new object at once.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_

#include "tools/check/state/object.h"
#include "tools/trace/intercept/lock.h"

namespace switchyard::check {

extern trace::Lock objects_lock;

// The object, if the program has a reference to it. This takes no lock unless it finds none.
Object* FindLive(const void* handle);

// Whether it points to the dispatch table of a driver that has given the program a handle.
bool LooksLikeObject(const void* handle);

// For a handle that has come from a driver.
void LearnDispatchTable(const void* handle);

// The caller of each of the rest holds objects_lock.

// Also one that has been released.
Object* FindAny(const void* handle);

bool MayUse(const Object& object);

// With one reference, in place of whatever had that address. Null if memory ran out.
Object* AddObject(const void* handle, ObjectKind kind, const char* noun, Object* owner);

// The handle is then unknown to the layer.
void Forget(const void* handle);

// Call it when an object has lost a reference or a holder.
void DestroyIfUnused(Object* object);

// The driver has given the program a handle without a reference. Gives the object, if it is known.
Object* HandBack(const void* handle);

void ForEachObject(void (*visit)(Object& object, void* context), void* context);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_OBJECTS_H_
