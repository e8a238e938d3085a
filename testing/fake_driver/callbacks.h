// Runs the application's callbacks. The driver has no thread of its own, so a callback runs on the
// thread whose call triggered it. A callback runs without the driver's lock, and may therefore call
// OpenCL.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_CALLBACKS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_CALLBACKS_H_

#include <cstdlib>
#include <new>

#include "testing/fake_driver/object.h"

namespace switchyard::fake {

struct Callback {
  void (*invoke)(const Callback& callback, Object* subject);
  void (*function)();
  void* user_data;
  cl_int status;  // For an event: the status to wait for, and then the status to report.
  Object* subject;
  Callback* next;
};

// A callback of the form function(handle, extra..., user_data), where the one possible extra
// argument is the status. Null if memory ran out.
template <typename Handle, typename... Rest>
Callback* NewCallback(void(CL_CALLBACK* function)(Handle, Rest...), void* user_data) {
  void* block = std::malloc(sizeof(Callback));
  if (block == nullptr) return nullptr;
  const auto invoke = [](const Callback& callback, Object* subject) {
    auto* typed = reinterpret_cast<void(CL_CALLBACK*)(Handle, Rest...)>(callback.function);
    if constexpr (sizeof...(Rest) == 1) {
      typed(static_cast<Handle>(subject), callback.user_data);
    } else {
      typed(static_cast<Handle>(subject), callback.status, callback.user_data);
    }
  };
  return new (block) Callback{invoke, reinterpret_cast<void (*)()>(function), user_data};
}

// Queues `callback` to run, and takes ownership of it. `subject` stays alive until the callback has
// run.
void Schedule(Callback* callback, Object* subject);

// Runs all queued callbacks, and releases the lock while they run. Returns false if none was
// queued.
bool RunDueCallbacks();

// The callback that was set last runs first.
template <typename Handle>
cl_int CL_API_CALL SetDestructorCallback(Handle handle, void(CL_CALLBACK* function)(Handle, void*),
                                         void* user_data) {
  if (function == nullptr) return CL_INVALID_VALUE;
  Callback* callback = NewCallback(function, user_data);
  if (callback == nullptr) return CL_OUT_OF_HOST_MEMORY;
  callback->next = std::exchange(handle->destructor_callbacks, callback);
  return CL_SUCCESS;
}

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_CALLBACKS_H_
