// The rules for handles, which apply before a call reaches the driver.

#ifndef SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_
#define SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Where a handle was passed, for the message.
struct HandleUse {
  ObjectKind kind;
  cl_int error;            // The specification's, if the handle is not valid.
  std::string_view name;   // Of the parameter. Empty if the call has only one handle of its kind.
  size_t item = SIZE_MAX;  // Its place in a list.
  bool releases = false;
};

// `object` stays null for a handle that is sound but unknown, such as one from an extension.
Finding CheckHandle(const void* handle, const HandleUse& use, Object*& object);

// Checks every handle of the call, and gives the call its objects. A call with a finding must not
// reach the driver.
Finding CheckHandles(CheckedCall& call);

// Adds where the object was created and released. The caller holds objects_lock.
void AddHistory(const Object& object, Notes& notes);

// Whether the objects are known to be of different contexts.
bool AreStrangers(const Object* one, const Object* other);

Finding MixedContexts(const Object& object, std::string_view name, const Object& other,
                      std::string_view other_name);

// `is_of_other_driver` is set if the call could crash the driver that it goes to.
Finding CheckContexts(const CheckedCall& call, bool& is_of_other_driver);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_RULES_HANDLES_H_
