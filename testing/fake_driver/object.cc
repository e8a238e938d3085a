#include "testing/fake_driver/object.h"

#include "testing/address_set.h"
#include "testing/fake_driver/callbacks.h"

namespace switchyard::fake {
namespace {

constinit AddressSet<Object> live_objects;

}  // namespace

cl_platform_id PlatformOf(const void* handle, Kind kind) {
  if (kind != Kind::kPlatform && kind != Kind::kDevice) {
    const Object* object = live_objects.Find(handle);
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

bool AddLiveObject(Object* object) { return live_objects.Insert(object); }

void DestroyIfUnused(Object* object) {
  if (object->ReferenceCount() != 0) return;
  // Each destructor callback keeps the object alive until the callback has run. When the last one
  // has run, this function is called again.
  while (Callback* callback = object->destructor_callbacks) {
    object->destructor_callbacks = callback->next;
    Schedule(callback, object);
  }
  if (object->holds != 0) return;
  live_objects.Remove(object);
  object->destroy(object);
}

}  // namespace switchyard::fake
