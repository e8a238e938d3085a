// Implements the table of OpenCL objects. A destroyed object stays in the table for a while, so
// that a later use of its handle can be reported. Its Object is then reused.

#include "tools/check/state/objects.h"

#include <new>
#include <utility>

#include "loader/abi/handle.h"
#include "loader/os/inspection.h"
#include "tools/trace/intercept/call.h"

namespace switchyard::check {

constinit trace::Lock objects_lock;

namespace {

using trace::BitsOf;

// How many destroyed objects the layer remembers. The limit applies to each kind separately, so
// that a stream of OpenCL events does not displace the buffers.
constexpr size_t kMostRemembered = 4096;

// Destroyed objects, the oldest first. An Object is never freed, since FindLive takes no lock.
struct History {
  Object* oldest = nullptr;
  Object* newest = nullptr;
  size_t count = 0;
};

constinit trace::HashTable objects;
constinit History histories[trace::kObjectKindCount];
constinit uint64_t last_serial = 0;

constexpr size_t kMostDispatchTables = 256;
constinit std::atomic<const void*> dispatch_tables[kMostDispatchTables] = {};

History& HistoryOf(ObjectKind kind) { return histories[static_cast<size_t>(kind)]; }

Object* Allocate(ObjectKind kind) {
  History& history = HistoryOf(kind);
  if (history.count <= kMostRemembered) {
    void* memory = Reallocate(nullptr, sizeof(Object));
    return memory != nullptr ? new (memory) Object : nullptr;
  }
  Object* object = std::exchange(history.oldest, history.oldest->next_destroyed);
  --history.count;
  objects.Remove(object);
  object->is_borrowed = object->is_destroyed = false;
  object->is_counted = true;
  object->created_at = object->released_at = nullptr;
  object->state = {};
  return object;
}

void FreeState(Object& object) {
  if (object.kind == ObjectKind::kKernel) {
    KernelState& kernel = object.state.kernel;
    kernel.argument_count = 0;
    if (kernel.arguments != nullptr) Release(std::exchange(kernel.arguments, nullptr));
  }
  if (object.kind == ObjectKind::kMemory) {
    for (Mapping*& mappings = object.state.memory.mappings; mappings != nullptr;)
      Release(std::exchange(mappings, mappings->next));
  }
}

void AddToHistory(Object* object) {
  History& history = HistoryOf(object->kind);
  object->next_destroyed = nullptr;
  (history.count++ == 0 ? history.oldest : history.newest->next_destroyed) = object;
  history.newest = object;
}

}  // namespace

Object* FindLive(const void* handle) {
  auto* object = static_cast<Object*>(objects.FindWithoutLock(BitsOf(handle)));
  if (object != nullptr && object->references != 0) return object;
  const trace::Locked locked(objects_lock);
  object = FindAny(handle);
  return object != nullptr && object->references != 0 ? object : nullptr;
}

bool LooksLikeObject(const void* handle) {
  if (BitsOf(handle) % alignof(void*) != 0 || !os::IsReadable(handle, sizeof(void*))) return false;
  const void* table = AsObject(handle).table;
  for (const std::atomic<const void*>& known : dispatch_tables) {
    if (known == nullptr) return false;
    if (known == table) return true;
  }
  // The list is full, so the handle may belong to a driver whose table did not fit.
  return true;
}

void LearnDispatchTable(const void* handle) {
  const void* table = AsObject(handle).table;
  for (std::atomic<const void*>& entry : dispatch_tables) {
    const void* known = entry;
    if (known == nullptr && entry.compare_exchange_strong(known, table)) return;
    if (known == table) return;
  }
}

Object* FindAny(const void* handle) { return static_cast<Object*>(objects.Find(BitsOf(handle))); }

bool MayUse(const Object& object) {
  // The layer does not know which contexts and queues hold a sub-device.
  const bool is_held = !object.is_destroyed || object.kind == ObjectKind::kDevice;
  return object.references != 0 || (object.is_borrowed && is_held);
}

Object* AddObject(const void* handle, ObjectKind kind, const char* noun, Object* owner) {
  Forget(handle);
  LearnDispatchTable(handle);
  Object* object = Allocate(kind);
  if (object == nullptr) return nullptr;
  if (owner != nullptr && owner->is_destroyed) owner = nullptr;
  if (owner != nullptr) ++owner->holders;
  object->key = BitsOf(handle);
  object->serial = ++last_serial;
  object->kind = kind;
  object->noun = noun;
  object->owner = owner;
  object->context = kind == ObjectKind::kContext ? object
                    : owner != nullptr           ? owner->context
                                                 : nullptr;
  object->dispatch_table = AsObject(handle).table;
  object->references = 1;
  objects.Insert(object);
  return object;
}

void Forget(const void* handle) {
  Object* object = FindAny(handle);
  if (object == nullptr) return;
  objects.Remove(object);
  object->references = 0;
  DestroyIfUnused(object);
}

void DestroyIfUnused(Object* object) {
  while (object != nullptr && object->references == 0 && object->holders == 0 &&
         !std::exchange(object->is_destroyed, true)) {
    FreeState(*object);
    AddToHistory(object);
    object->context = nullptr;
    object = std::exchange(object->owner, nullptr);
    if (object != nullptr) --object->holders;
  }
}

Object* NoteBorrowed(const void* handle) {
  Object* object = FindAny(handle);
  if (object == nullptr) return nullptr;
  // The layer took the object for destroyed, but something that the layer does not know of has kept
  // it alive in the driver.
  if (object->is_destroyed && object->kind != ObjectKind::kDevice) {
    Forget(handle);
    return nullptr;
  }
  object->is_borrowed = true;
  return object;
}

void ForEachObject(void (*visit)(Object& object, void* context), void* context) {
  objects.ForEach([&](trace::TableEntry* entry) { visit(*static_cast<Object*>(entry), context); });
}

}  // namespace switchyard::check
