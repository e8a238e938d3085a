#include "testing/fake_driver/object.h"

#include <algorithm>
#include <functional>

#include "loader/base/vector.h"
#include "testing/fake_driver/callbacks.h"

namespace switchyard::fake {
namespace {

// Sorted by address.
constinit Immortal<Vector<Object*>> live_objects;

Object** FindLiveObject(const void* handle) {
  Vector<Object*>& objects = live_objects.value;
  Object** place =
      std::lower_bound(objects.begin(), objects.end(), handle, std::less<const void*>());
  return place != objects.end() && *place == handle ? place : nullptr;
}

}  // namespace

cl_platform_id PlatformOf(const void* handle, Kind kind) {
  if (kind != Kind::kPlatform && kind != Kind::kDevice) {
    Object** place = FindLiveObject(handle);
    return place != nullptr && (*place)->kind == kind ? (*place)->platform : nullptr;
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
  return live_objects.value.InsertSorted(object, std::less<>()) != nullptr;
}

void DestroyIfUnused(Object* object) {
  if (object->ReferenceCount() != 0) return;
  // Each of these holds the object until it has run, and the last then comes back here.
  while (Callback* callback = object->destructor_callbacks) {
    object->destructor_callbacks = callback->next;
    Schedule(callback, object);
  }
  if (object->holds != 0) return;
  Vector<Object*>& objects = live_objects.value;
  objects.Remove(FindLiveObject(object) - objects.begin());
  if (objects.empty()) objects = {};
  object->destroy(object);
}

}  // namespace switchyard::fake
