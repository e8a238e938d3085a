// Reference counting for contexts and for the objects in them. Everything here needs the driver's
// lock.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_OBJECT_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_OBJECT_H_

#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "testing/fake_driver/description.h"

namespace switchyard::fake {

enum class Kind : uint8_t {
  kNone,
  kPlatform,
  kDevice,
  kContext,
  kQueue,
  kMemory,
  kSampler,
  kProgram,
  kKernel,
  kEvent,
};

constexpr Kind KindOf(cl_platform_id /*handle*/) { return Kind::kPlatform; }
constexpr Kind KindOf(cl_device_id /*handle*/) { return Kind::kDevice; }
constexpr Kind KindOf(cl_context /*handle*/) { return Kind::kContext; }
constexpr Kind KindOf(cl_command_queue /*handle*/) { return Kind::kQueue; }
constexpr Kind KindOf(cl_mem /*handle*/) { return Kind::kMemory; }
constexpr Kind KindOf(cl_sampler /*handle*/) { return Kind::kSampler; }
constexpr Kind KindOf(cl_program /*handle*/) { return Kind::kProgram; }
constexpr Kind KindOf(cl_kernel /*handle*/) { return Kind::kKernel; }
constexpr Kind KindOf(cl_event /*handle*/) { return Kind::kEvent; }
template <typename Other>
constexpr Kind KindOf(Other /*argument*/) {
  return Kind::kNone;
}

struct Callback;

struct Object {
  // What CL_*_REFERENCE_COUNT gives. As in PoCL, it includes the driver's own references.
  cl_uint ReferenceCount() const { return references + holds; }

  const DispatchTable* table;
  void* dispatch_data;
  cl_platform_id platform;
  Kind kind;
  cl_uint references;  // The application's references.
  cl_uint holds;       // The driver's references, such as a queue's to its context.
  Callback* destructor_callbacks;
  Object* next_in_set;
  void (*destroy)(Object* object);
};

// Returns the platform that `handle` belongs to, or null if `handle` is not a live handle of `kind`
// from this driver. An unknown handle is never dereferenced.
cl_platform_id PlatformOf(const void* handle, Kind kind);

template <typename Handle>
bool IsValid(Handle handle) {
  return handle != nullptr && PlatformOf(handle, KindOf(handle)) != nullptr;
}

// The error for a handle of that kind that is not valid.
cl_int InvalidHandleError(Kind kind);

// Destroys the object if nothing refers to it any more.
void DestroyIfUnused(Object* object);

// One of the driver's own references.
template <typename Type>
class Ref {
 public:
  Ref() = default;
  explicit Ref(Type* object) : object_(object) {
    if (object != nullptr) ++object->holds;
  }
  Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Ref& operator=(Ref&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ == nullptr) return;
    --object_->holds;
    DestroyIfUnused(object_);
  }

  Type* get() const { return object_; }
  Type* operator->() const { return object_; }
  Type& operator*() const { return *object_; }
  explicit operator bool() const { return object_ != nullptr; }

  // Gives the application a reference of its own.
  Type* Share() const {
    ++object_->references;
    return object_;
  }

 private:
  Type* object_ = nullptr;
};

// False if memory ran out.
bool AddLiveObject(Object* object);

// Creates an object with the same dispatch table as `parent`. The result is empty if memory ran
// out.
template <typename Type, typename Parent>
Ref<Type> Create(const Parent& parent) {
  void* block = std::malloc(sizeof(Type));
  if (block == nullptr) return {};
  Type* object = new (block) Type();
  object->table = parent.table;
  object->dispatch_data = parent.dispatch_data;
  object->platform = parent.platform;
  object->kind = KindOf(object);
  object->destroy = [](Object* base) {
    static_cast<Type*>(base)->~Type();
    std::free(base);
  };
  if (AddLiveObject(object)) return Ref<Type>(object);
  object->destroy(object);
  return {};
}

template <typename Handle>
cl_int CL_API_CALL RetainObject(Handle handle) {
  ++handle->references;
  return CL_SUCCESS;
}

template <typename Handle>
cl_int CL_API_CALL ReleaseObject(Handle handle) {
  if (handle->references == 0) return InvalidHandleError(handle->kind);
  --handle->references;
  DestroyIfUnused(handle);
  return CL_SUCCESS;
}

// Holds a global that is never destroyed, since other threads and exit handlers may call while the
// process ends.
template <typename Type>
union Immortal {
  constexpr Immortal() : value() {}
  ~Immortal() {}

  Type value;
};

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_OBJECT_H_
