// Tracks the callbacks that the program is waiting for, and the objects that have destructor
// callbacks. From those it decides when the layer must release the cl_events that it holds.

#include "tools/trace/layer/event_release.h"

#include <atomic>
#include <new>

#include "loader/base/heap.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/hash_table.h"
#include "tools/trace/intercept/lock.h"
#include "tools/trace/layer/held_events.h"
#include "tools/trace/layer/queues.h"

namespace switchyard::trace {
namespace {

// An object whose destructor callbacks have not run yet.
struct WatchedObject : TableEntry {
  size_t callbacks = 0;
  // The number of retains minus the number of releases since the first callback was set. The
  // program had at least one reference then. So if the balance is negative, the program may have
  // released its last reference.
  int64_t balance = 0;
};

constinit Lock lock;
constinit HashTable watched_objects;
constinit std::atomic<size_t> watched_count = 0;
constinit std::atomic<size_t> possibly_released_count = 0;

// The number of other callbacks, such as those for events and builds, that have not run yet. Such a
// callback may release a watched object, and the layer cannot release events inside a callback.
constinit std::atomic<size_t> other_callbacks = 0;

WatchedObject* Watch(const void* handle) {
  const os::ErrnoAndCancelGuard guard;
  const Locked locked(lock);
  auto* object = static_cast<WatchedObject*>(watched_objects.Find(BitsOf(handle)));
  if (object == nullptr) {
    void* memory = Reallocate(nullptr, sizeof(WatchedObject));
    if (memory == nullptr) return nullptr;
    object = new (memory) WatchedObject;
    object->key = BitsOf(handle);
    watched_objects.Insert(object);
    ++watched_count;
  }
  ++object->callbacks;
  return object;
}

void Unwatch(WatchedObject* object) {
  const Locked locked(lock);
  if (object == nullptr || --object->callbacks != 0) return;
  if (object->balance < 0) --possibly_released_count;
  --watched_count;
  watched_objects.Remove(object);
  watched_objects.FreeIfEmpty();
  Release(object);
}

void ChangeBalance(const void* handle, int change) {
  if (watched_count == 0) return;
  const Locked locked(lock);
  auto* object = static_cast<WatchedObject*>(watched_objects.Find(BitsOf(handle)));
  if (object == nullptr) return;
  if (object->balance < 0) --possibly_released_count;
  object->balance += change;
  if (object->balance < 0) ++possibly_released_count;
}

void NoteCallbackSet(WrappedCallback& callback) {
  if (callback.kind == CallbackKind::kDestructor) {
    callback.context = Watch(callback.object);
    return;
  }
  ++other_callbacks;
  if (callback.kind != CallbackKind::kEvent) return;
  callback.context = QueueOf(static_cast<cl_event>(callback.object));
  CountCallbacks(static_cast<cl_event>(callback.object), +1);
}

// Whether the call frees or allocates memory that the layer's finished events could keep alive.
bool FreesOrNeedsMemory(const Call& call) {
  const Function& function = call.function();
  if (function.effect == Effect::kReleases) {
    const ObjectKind kind = function.parameters[0].kind;
    return kind == ObjectKind::kMemory || kind == ObjectKind::kContext;
  }
  return function.created_kind == ObjectKind::kMemory || call.slot() == SLOT_OF(clSVMAlloc);
}

}  // namespace

bool MayHoldEvents() {
  return possibly_released_count == 0 && (watched_count == 0 || other_callbacks == 0);
}

void ReleaseHeldEventsBefore(const Call& call, WrappedCallback* callback) {
  if (callback != nullptr) NoteCallbackSet(*callback);
  if (call.function().effect == Effect::kRetains) ChangeBalance(call.Get<void*>(0), +1);
  if (call.function().effect == Effect::kReleases) ChangeBalance(call.Get<void*>(0), -1);
  if (!MayHoldEvents()) return CollectFromEveryQueue(CollectMode::kReleaseAll);
  if (FreesOrNeedsMemory(call)) CollectFromEveryQueue(CollectMode::kFinished);
  if (call.slot() == SLOT_OF(clReleaseContext)) ForgetReleasedQueues();
}

void ReleaseHeldEventsAfter(const Call& call) {
  // Another thread may have made MayHoldEvents false while this call was adding an event.
  if (!MayHoldEvents()) return CollectFromEveryQueue(CollectMode::kReleaseAll);
  if (call.Waits()) CollectFromEveryQueue(CollectMode::kAfterWait);
}

void NoteCallbackEnded(const WrappedCallback& callback) {
  if (callback.kind == CallbackKind::kDestructor)
    return Unwatch(static_cast<WatchedObject*>(callback.context));
  if (callback.kind == CallbackKind::kEvent)
    CountCallbacks(static_cast<cl_event>(callback.object), -1);
  --other_callbacks;
}

}  // namespace switchyard::trace
