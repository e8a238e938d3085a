// A host handle starts with the host's dispatch table, which Windows code cannot call. So the
// program gets a wrapper for each, which starts with the bridge's table.
//
// A wrapper owns one reference to its host object, and counts the program's references itself. It
// also keeps its parents alive: the objects that it was made from. So each handle that a query can
// give, such as a kernel's program, still has the wrapper that the program first got.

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
  size_t uses = 1;  // Those references, and one for each child and each call of Hold.
  Vector<DestructorCallback> destructor_callbacks;
  Wrapper* next_in_set = nullptr;

  ContextQueues queues;     // Only in a context.
  Markers awaited_markers;  // Only after the last use, while destructor callbacks wait.
};

// The table at the start of every wrapper. Fill it before making one.
DispatchTable& BridgeTable();

// Takes over the reference to a new host object. If there is no memory, it releases that object
// and gives null.
Wrapper* WrapNewObject(const HandleType& type, void* host, std::span<Wrapper* const> parents);

// The one wrapper of a platform or root device. Null if there is no memory.
Wrapper* WrapPermanent(const HandleType& type, void* host);

// The wrapper of a host handle that a query about `subject` gave. Null if there is none.
Wrapper* WrapAnswer(Wrapper& subject, const HandleType& type, void* host);

// Null unless `handle` is a wrapper of that type that is in use. It may be any value at all.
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

// These keep a wrapper alive for the bridge's own sake.
void Hold(Wrapper& wrapper);
void EndHold(Wrapper& wrapper);

// For a memory object or a context. False if there is no memory.
bool AddDestructorCallback(Wrapper& wrapper, DestructorCallback callback);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_WRAPPER_H_
