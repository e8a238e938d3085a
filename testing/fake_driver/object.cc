#include "testing/fake_driver/object.h"

#include "loader/base/vector.h"
#include "testing/fake_driver/callbacks.h"

namespace switchyard::fake {
namespace {

// A hash table of all objects, chained through Object::next_in_bucket.
constinit Immortal<Vector<Object*>> buckets;
size_t object_count = 0;

// The link that points to `handle`, or else the null link at the end of its bucket.
Object*& LinkTo(const void* handle) {
  Object** link = &buckets.value[reinterpret_cast<uintptr_t>(handle) % buckets.value.size()];
  while (*link != nullptr && *link != handle) link = &(*link)->next_in_bucket;
  return *link;
}

// False if memory ran out.
bool Rehash(size_t bucket_count) {
  Vector<Object*> old_buckets;
  if (!old_buckets.Resize(bucket_count)) return false;
  std::swap(old_buckets, buckets.value);
  for (Object* object : old_buckets) {
    while (object != nullptr) {
      LinkTo(object) = object;
      object = std::exchange(object->next_in_bucket, nullptr);
    }
  }
  return true;
}

}  // namespace

cl_platform_id PlatformOf(const void* handle, Kind kind) {
  if (kind != Kind::kPlatform && kind != Kind::kDevice) {
    const Object* object = object_count != 0 ? LinkTo(handle) : nullptr;
    return object != nullptr && object->kind == kind ? object->platform : nullptr;
  }
  for (cl_platform_id platform : description.platforms) {
    if (kind == Kind::kPlatform && platform == handle) return platform;
    for (cl_device_id device : platform->devices) {
      if (kind == Kind::kDevice && device == handle) return platform;
    }
  }
  return nullptr;
}

cl_int InvalidHandleError(Kind kind) {
  constexpr cl_int kErrors[] = {CL_INVALID_VALUE,   CL_INVALID_PLATFORM,      CL_INVALID_DEVICE,
                                CL_INVALID_CONTEXT, CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT,
                                CL_INVALID_SAMPLER, CL_INVALID_PROGRAM,       CL_INVALID_KERNEL,
                                CL_INVALID_EVENT};
  return kErrors[static_cast<int>(kind)];
}

bool AddLiveObject(Object* object) {
  // With an odd number of buckets, aligned addresses spread over all of them.
  if (object_count == buckets.value.size() && !Rehash(2 * object_count + 15)) return false;
  LinkTo(object) = object;
  ++object_count;
  return true;
}

void DestroyIfUnused(Object* object) {
  if (object->ReferenceCount() != 0) return;
  // Each of these holds the object until it has run, and the last then comes back here.
  while (Callback* callback = object->destructor_callbacks) {
    object->destructor_callbacks = callback->next;
    Schedule(callback, object);
  }
  if (object->holds != 0) return;
  LinkTo(object) = object->next_in_bucket;
  if (--object_count == 0) buckets.value = {};
  object->destroy(object);
}

}  // namespace switchyard::fake
