// The handles that the bridge gives to a Windows program.
//
// A handle of the Linux host starts with the host's dispatch table, which Windows code cannot call.
// So the program gets a wrapper for each handle, which starts with the bridge's table.
//
// A wrapper owns one reference to its host object, and counts the program's references itself. It
// also keeps alive its parents, which are the objects that it was created from. So when a query
// returns a handle, such as a kernel's program, the program gets the same wrapper as at first.

#ifndef SWITCHYARD_TESTING_BRIDGE_WRAPPER_H_
#define SWITCHYARD_TESTING_BRIDGE_WRAPPER_H_

#include <span>

#include "loader/base/vector.h"
#include "testing/bridge/handle_types.h"
#include "testing/bridge/pending_work.h"

namespace switchyard::bridge {

struct DestructorCallback {
  void(CL_CALLBACK* function)(void* handle, void* user_data);
  void* user_data;
};

struct Wrapper {
  // These never change.
  const DispatchTable* table;
  const HandleType* type;
  void* host;
  bool is_permanent;  // A platform or a root device, which has no count of references.
  Vector<Wrapper*> parents;

  // One lock in wrapper.cc guards these while the wrapper is in use.
  size_t program_references = 1;
  size_t uses = 1;  // program_references, plus one for each child and each call of Hold.
  Vector<DestructorCallback> destructor_callbacks;
  Wrapper* next_in_set = nullptr;

  ContextQueues queues;     // Only in a context.
  Markers awaited_markers;  // Only after the last use, while destructor callbacks wait.
};

// The dispatch table at the start of every wrapper. Fill it in before creating a wrapper.
DispatchTable& BridgeTable();

// Takes over the reference to a new host object. If memory runs out, releases that object and
// returns null.
Wrapper* WrapNewObject(const HandleType& type, void* host, std::span<Wrapper* const> parents);

// The one wrapper of a platform or root device. Null if there is no memory.
Wrapper* WrapPermanent(const HandleType& type, void* host);

// The wrapper of a host handle that a query about `subject` gave. Null if there is none.
Wrapper* WrapAnswer(Wrapper& subject, const HandleType& type, void* host);

// Returns null unless `handle` is a live wrapper of `type`. `handle` may have any value.
Wrapper* FindWrapper(const HandleType& type, const void* handle);

template <IsHandle Handle>
Wrapper* FindWrapper(Handle handle) {
  return FindWrapper(kTypeOf<Handle>, handle);
}

// The program's clRetain* and clRelease*.
cl_int RetainHandle(const HandleType& type, const void* handle);
cl_int ReleaseHandle(const HandleType& type, const void* handle);

// The count that the host would give if it had been told of the program's references.
cl_uint ReferenceCount(const Wrapper& wrapper, cl_uint host_count);

// Add and drop a reference of the bridge's own, which keeps a wrapper alive.
void Hold(Wrapper& wrapper);
void EndHold(Wrapper& wrapper);

// For a memory object or a context. False if there is no memory.
bool AddDestructorCallback(Wrapper& wrapper, DestructorCallback callback);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_WRAPPER_H_
