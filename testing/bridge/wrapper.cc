#include "testing/bridge/wrapper.h"

#include "testing/address_set.h"
#include "testing/bridge/allocation.h"
#include "testing/bridge/lock.h"
#include "testing/bridge/poller.h"

namespace switchyard::bridge {
namespace {

constinit DispatchTable bridge_table;

// This lock is never held during a call into the host driver or into the program.
constinit SRWLOCK lock = SRWLOCK_INIT;
constinit AddressSet<Wrapper> wrappers_in_use;

// The vector is created on first use, because a global must not have a destructor.
constinit Vector<Wrapper*>* permanent_wrappers = nullptr;

Wrapper* NewWrapper(const HandleType& type, void* host, bool is_permanent) {
  return New(Wrapper{&bridge_table, &type, host, is_permanent});
}

Wrapper* FindWhileLocked(const HandleType& type, const void* handle) {
  Wrapper* wrapper = wrappers_in_use.Find(handle);
  return wrapper != nullptr && wrapper->type == &type ? wrapper : nullptr;
}

Wrapper* FindAncestorOrSelf(Wrapper& wrapper, const HandleType& type, const void* host) {
  if (wrapper.type == &type && wrapper.host == host) return &wrapper;
  for (Wrapper* parent : wrapper.parents) {
    if (Wrapper* found = FindAncestorOrSelf(*parent, type, host)) return found;
  }
  return nullptr;
}

// `wrapper` must be a context or an object in a context. Following each object's first parent leads
// to the context.
ContextQueues& QueuesInContextOf(Wrapper& wrapper) {
  Wrapper* ancestor = &wrapper;
  while (ancestor->type != &kTypeOf<cl_context>) ancestor = ancestor->parents[0];
  return ancestor->queues;
}

bool IsQueue(const Wrapper& wrapper) { return wrapper.type == &kTypeOf<cl_command_queue>; }

void Destroy(Wrapper& wrapper) {
  if (IsQueue(wrapper)) {
    QueuesInContextOf(wrapper).Remove(static_cast<cl_command_queue>(wrapper.host));
  }
  // Release the host's object first, since a callback may free the memory behind a buffer.
  wrapper.type->release_host_object(wrapper.host);
  for (auto& callbacks = wrapper.destructor_callbacks; !callbacks.empty(); callbacks.RemoveLast()) {
    callbacks.back().function(&wrapper, callbacks.back().user_data);
  }
  const Vector<Wrapper*> parents = std::move(wrapper.parents);
  Delete(&wrapper);
  for (Wrapper* parent : parents) EndHold(*parent);
}

bool DestroyUnlessAwaiting(void* data) {
  Wrapper& wrapper = *static_cast<Wrapper*>(data);
  if (!wrapper.awaited_markers.DropReached()) return false;
  Destroy(wrapper);
  return true;
}

void DestroyAfterLastUse(Wrapper& wrapper) {
  if (!wrapper.destructor_callbacks.empty()) {
    QueuesInContextOf(wrapper).MarkPendingWork(wrapper.awaited_markers);
  }
  while (!DestroyUnlessAwaiting(&wrapper) && !PollUntilDone(DestroyUnlessAwaiting, &wrapper)) {
    Sleep(1);
  }
}

// False if there is no memory. The wrapper then holds no parent.
bool PutInUse(Wrapper& wrapper, std::span<Wrapper* const> parents) {
  if (!wrapper.parents.Resize(parents.size())) return false;
  std::ranges::copy(parents, wrapper.parents.begin());
  const ScopedLock locked(lock);
  if (!wrappers_in_use.Insert(&wrapper)) return false;
  for (Wrapper* parent : parents) ++parent->uses;
  return true;
}

}  // namespace

DispatchTable& BridgeTable() { return bridge_table; }

Wrapper* WrapNewObject(const HandleType& type, void* host, std::span<Wrapper* const> parents) {
  Wrapper* wrapper = NewWrapper(type, host, /*is_permanent=*/false);
  if (wrapper == nullptr || !PutInUse(*wrapper, parents)) {
    if (wrapper != nullptr) Delete(wrapper);
    type.release_host_object(host);
    return nullptr;
  }
  if (IsQueue(*wrapper) && !QueuesInContextOf(*wrapper).Add(static_cast<cl_command_queue>(host))) {
    EndHold(*wrapper);
    return nullptr;
  }
  return wrapper;
}

Wrapper* WrapPermanent(const HandleType& type, void* host) {
  const ScopedLock locked(lock);
  if (permanent_wrappers == nullptr) permanent_wrappers = New(Vector<Wrapper*>());
  if (permanent_wrappers == nullptr) return nullptr;
  for (Wrapper* known : *permanent_wrappers) {
    if (known->type == &type && known->host == host) return known;
  }
  Wrapper* wrapper = NewWrapper(type, host, /*is_permanent=*/true);
  if (wrapper == nullptr) return nullptr;
  if (permanent_wrappers->Append(wrapper) != nullptr) {
    if (wrappers_in_use.Insert(wrapper)) return wrapper;
    permanent_wrappers->RemoveLast();
  }
  Delete(wrapper);
  return nullptr;
}

Wrapper* WrapAnswer(Wrapper& subject, const HandleType& type, void* host) {
  if (Wrapper* ancestor = FindAncestorOrSelf(subject, type, host)) return ancestor;
  const bool is_permanent = &type == &kTypeOf<cl_platform_id> || &type == &kTypeOf<cl_device_id>;
  return is_permanent ? WrapPermanent(type, host) : nullptr;
}

Wrapper* FindWrapper(const HandleType& type, const void* handle) {
  const ScopedLock locked(lock);
  return FindWhileLocked(type, handle);
}

cl_int RetainHandle(const HandleType& type, const void* handle) {
  const ScopedLock locked(lock);
  Wrapper* wrapper = FindWhileLocked(type, handle);
  if (wrapper == nullptr) return type.invalid_handle_error;
  if (wrapper->is_permanent) return CL_SUCCESS;
  ++wrapper->program_references;
  ++wrapper->uses;
  return CL_SUCCESS;
}

cl_int ReleaseHandle(const HandleType& type, const void* handle) {
  Wrapper* wrapper = nullptr;
  {
    const ScopedLock locked(lock);
    wrapper = FindWhileLocked(type, handle);
    if (wrapper == nullptr || wrapper->program_references == 0) return type.invalid_handle_error;
    if (wrapper->is_permanent) return CL_SUCCESS;
    --wrapper->program_references;
  }
  // Every release of a queue must flush it, but only the last release reaches the host driver.
  if (IsQueue(*wrapper)) Wine().clFlush(static_cast<cl_command_queue>(wrapper->host));
  EndHold(*wrapper);
  return CL_SUCCESS;
}

cl_uint ReferenceCount(const Wrapper& wrapper, cl_uint host_count) {
  const ScopedLock locked(lock);
  return host_count - 1 + static_cast<cl_uint>(wrapper.program_references);
}

void Hold(Wrapper& wrapper) {
  const ScopedLock locked(lock);
  ++wrapper.uses;
}

void EndHold(Wrapper& wrapper) {
  {
    const ScopedLock locked(lock);
    if (--wrapper.uses != 0) return;
    wrappers_in_use.Remove(&wrapper);
  }
  DestroyAfterLastUse(wrapper);
}

bool AddDestructorCallback(Wrapper& wrapper, DestructorCallback callback) {
  QueuesInContextOf(wrapper).TrackRemovedQueues();
  const ScopedLock locked(lock);
  return wrapper.destructor_callbacks.Append(callback) != nullptr;
}

}  // namespace switchyard::bridge
