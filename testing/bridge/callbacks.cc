#include "testing/bridge/allocation.h"
#include "testing/bridge/forward.h"
#include "testing/bridge/poller.h"
#include "testing/bridge/table_parts.h"

namespace switchyard::bridge {
namespace {

// The build is over when the call returns, which the specification allows.
cl_int CL_API_CALL BuildProgram(cl_program program, cl_uint device_count,
                                const cl_device_id* devices, const char* options,
                                void(CL_CALLBACK* notify)(cl_program, void*), void* user_data) {
  if (notify == nullptr && user_data != nullptr) return CL_INVALID_VALUE;
  const cl_int status =
      SWITCHYARD_FORWARD(clBuildProgram)(program, device_count, devices, options, nullptr, nullptr);
  const bool has_tried = status == CL_SUCCESS || status == CL_BUILD_PROGRAM_FAILURE;
  if (notify != nullptr && has_tried) notify(program, user_data);
  return status;
}

using EventFunction = void CL_CALLBACK(cl_event event, cl_int status, void* user_data);

struct EventCallback {
  Wrapper* event;  // Kept alive until the callback has run.
  cl_int awaited_status;
  EventFunction* function;
  void* user_data;
};

void Discard(EventCallback* callback) {
  EndHold(*callback->event);
  Delete(callback);
}

bool CallIfDue(void* data) {
  auto* callback = static_cast<EventCallback*>(data);
  // A status counts down to CL_COMPLETE, and an error is below that.
  const cl_int status = StatusOf(static_cast<cl_event>(callback->event->host));
  if (status > callback->awaited_status) return false;
  callback->function(reinterpret_cast<cl_event>(callback->event),
                     status < 0 ? status : callback->awaited_status, callback->user_data);
  Discard(callback);
  return true;
}

cl_int CL_API_CALL SetEventCallback(cl_event event, cl_int status, EventFunction* function,
                                    void* user_data) {
  Wrapper* wrapper = FindWrapper(event);
  if (wrapper == nullptr) return CL_INVALID_EVENT;
  if (function == nullptr || status < CL_COMPLETE || status > CL_SUBMITTED) return CL_INVALID_VALUE;
  EventCallback* callback = New(EventCallback{wrapper, status, function, user_data});
  if (callback == nullptr) return CL_OUT_OF_HOST_MEMORY;
  Hold(*wrapper);
  if (PollUntilDone(CallIfDue, callback)) return CL_SUCCESS;
  Discard(callback);
  return CL_OUT_OF_HOST_MEMORY;
}

template <typename Handle>
cl_int CL_API_CALL SetDestructorCallback(Handle handle, void(CL_CALLBACK* function)(Handle, void*),
                                         void* user_data) {
  Wrapper* wrapper = FindWrapper(handle);
  if (wrapper == nullptr) return kTypeOf<Handle>.invalid_handle_error;
  if (function == nullptr) return CL_INVALID_VALUE;
  const DestructorCallback callback = {
      reinterpret_cast<decltype(DestructorCallback::function)>(function), user_data};
  return AddDestructorCallback(*wrapper, callback) ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

}  // namespace

void AddCallbacks(DispatchTable& table) {
  table.clBuildProgram = BuildProgram;
  table.clSetEventCallback = SetEventCallback;
  table.clSetMemObjectDestructorCallback = SetDestructorCallback<cl_mem>;
  table.clSetContextDestructorCallback = SetDestructorCallback<cl_context>;
}

}  // namespace switchyard::bridge
