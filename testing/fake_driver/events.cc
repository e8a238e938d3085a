// The functions that take an event, and the timers.

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/commands.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

cl_int CL_API_CALL WaitForEvents(cl_uint count, const cl_event* list) {
  if (count == 0 || list == nullptr) return CL_INVALID_VALUE;
  Vector<Ref<_cl_event>> events;
  for (cl_event event : std::span(list, count)) {
    if (!IsValid(event)) return CL_INVALID_EVENT;
    if (cl_int error = CheckIn(list[0]->context, event)) return error;
    if (!events.Append(Ref(event))) return CL_OUT_OF_HOST_MEMORY;
  }
  cl_int result = CL_SUCCESS;
  for (const Ref<_cl_event>& event : events) {
    WaitFor(*event);
    if (event->status != CL_COMPLETE) result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  return result;
}

cl_event CL_API_CALL CreateUserEvent(cl_context context, cl_int* errcode_ret) {
  const Ref<_cl_event> event = CreateIn<_cl_event>(context);
  if (!event) return Fail<cl_event>(CL_OUT_OF_HOST_MEMORY, errcode_ret);
  event->command.type = CL_COMMAND_USER;
  event->status = CL_SUBMITTED;
  return event.Share();
}

cl_int CL_API_CALL SetUserEventStatus(cl_event event, cl_int status) {
  if (event->queue) return CL_INVALID_EVENT;
  if (status > CL_COMPLETE) return CL_INVALID_VALUE;
  if (event->IsFinished()) return CL_INVALID_OPERATION;
  event->end = ReadDeviceClock();
  SetStatus(*event, status);
  RunReadyCommands();
  return CL_SUCCESS;
}

cl_int CL_API_CALL SetEventCallback(cl_event event, cl_int status,
                                    void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                                    void* user_data) {
  if (function == nullptr || status < CL_COMPLETE || status > CL_SUBMITTED) return CL_INVALID_VALUE;
  Callback* callback = NewCallback(function, user_data);
  if (callback == nullptr) return CL_OUT_OF_HOST_MEMORY;
  callback->status = status;
  callback->next = std::exchange(event->callbacks, callback);
  // The event may have reached that status already.
  SetStatus(*event, event->status);
  return CL_SUCCESS;
}

cl_int CL_API_CALL GetEventInfo(cl_event event, cl_event_info name, size_t size, void* value,
                                size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
      return reply.Value<cl_command_queue>(event->queue.get());
    case CL_EVENT_CONTEXT:
      return reply.Value<cl_context>(event->context.get());
    case CL_EVENT_COMMAND_TYPE:
      return reply.Value<cl_command_type>(event->command.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return reply.Value<cl_int>(event->status);
    case CL_EVENT_REFERENCE_COUNT:
      return reply.Value<cl_uint>(event->ReferenceCount());
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int CL_API_CALL GetProfilingInfo(cl_event event, cl_profiling_info name, size_t size,
                                    void* value, size_t* size_ret) {
  if (!event->is_profiled || event->status != CL_COMPLETE) return CL_PROFILING_INFO_NOT_AVAILABLE;
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT:
      return reply.Value<cl_ulong>(event->queued);
    case CL_PROFILING_COMMAND_START:
      return reply.Value<cl_ulong>(event->start);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
      return reply.Value<cl_ulong>(event->end);
    default:
      return CL_INVALID_VALUE;
  }
}

// A platform says that it has no such timer by giving it a resolution of zero.
cl_int CL_API_CALL GetHostTimer(cl_device_id device, cl_ulong* time) {
  const Info* resolution = FindInfo(device->platform->info, CL_PLATFORM_HOST_TIMER_RESOLUTION);
  if (resolution == nullptr || *static_cast<const cl_ulong*>(resolution->value) == 0)
    return CL_INVALID_OPERATION;
  if (time == nullptr) return CL_INVALID_VALUE;
  *time = ReadDeviceClock();
  return CL_SUCCESS;
}

cl_int CL_API_CALL GetBothTimers(cl_device_id device, cl_ulong* device_time, cl_ulong* host_time) {
  if (device_time == nullptr) return CL_INVALID_VALUE;
  if (cl_int error = GetHostTimer(device, host_time)) return error;
  *device_time = *host_time;
  return CL_SUCCESS;
}

}  // namespace

void AddEvents(DispatchTable& table) {
  table.clWaitForEvents = WaitForEvents;
  table.clCreateUserEvent = CreateUserEvent;
  table.clSetUserEventStatus = SetUserEventStatus;
  table.clSetEventCallback = SetEventCallback;
  table.clRetainEvent = RetainObject;
  table.clReleaseEvent = ReleaseObject;
  table.clGetEventInfo = GetEventInfo;
  table.clGetEventProfilingInfo = GetProfilingInfo;
  table.clGetHostTimer = GetHostTimer;
  table.clGetDeviceAndHostTimer = GetBothTimers;
}

}  // namespace switchyard::fake
