// Declares the rules that find null, released, invalid and mismatched handles. They apply before a
// call reaches the driver.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Where a handle was passed, for the message.
struct HandleUse {
  ObjectKind kind;
  cl_int error;            // The specification's error for an invalid handle here.
  std::string_view name;   // The parameter's name. Empty for the only handle of its kind.
  size_t item = SIZE_MAX;  // The handle's index, if it is in a list.
  bool releases = false;
};

// Checks one handle, and sets `object` to its object. `object` is null for a handle that seems
// valid but that the layer does not know, such as one from an extension function.
Finding CheckHandle(const void* handle, const HandleUse& use, Object*& object);

// Checks every handle of the call, and stores the handles' objects in `call`. A call with a finding
// must not reach the driver.
Finding CheckHandles(CheckedCall& call);

// Adds notes that say where the object was created and released. The caller must hold objects_lock.
void AddHistory(const Object& object, Notes& notes);

// Whether the objects are known to belong to different contexts.
bool HaveDifferentContexts(const Object* one, const Object* other);

Finding MixedContexts(const Object& object, std::string_view name, const Object& other,
                      std::string_view other_name);

// Finds objects of different contexts in one call. With a finding, `is_of_other_driver` says
// whether the contexts also belong to different drivers, in which case the call could crash the
// driver.
Finding CheckContexts(const CheckedCall& call, bool& is_of_other_driver);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_
