// Defines the replacement OpenCL functions that add CL_QUEUE_PROFILING_ENABLE to new queues, and
// that hide both that flag and the layer's references to cl_events from the program's queries.

#include "tools/trace/layer/hidden_profiling.h"

#include "loader/abi/answer.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/tables.h"
#include "tools/trace/layer/held_events.h"
#include "tools/trace/layer/queues.h"

namespace switchyard::trace {
namespace {

constexpr cl_command_queue_properties kProfiling = CL_QUEUE_PROFILING_ENABLE;

// Creates a queue with profiling if possible, and otherwise as the program asked.
// `create(adds_profiling)` calls the driver. `errcode_ret` is never null, since Call supplies one.
template <typename Create>
cl_command_queue CreateProfiled(bool can_add, const QueueProperties& asked_for,
                                const cl_int* errcode_ret, Create create) {
  Queue* queue = ReserveQueue();
  bool adds = can_add && queue != nullptr;
  cl_command_queue handle = create(adds);
  if (adds && handle == nullptr && *errcode_ret == CL_INVALID_QUEUE_PROPERTIES) {
    adds = false;
    handle = create(adds);
  }
  if (adds) {
    queue->hides_profiling = true;
    queue->asked_for = asked_for;
  }
  AddQueue(queue, handle);
  return handle;
}

cl_command_queue CL_API_CALL CreateQueue(cl_context context, cl_device_id device,
                                         cl_command_queue_properties bits, cl_int* errcode_ret) {
  return CreateProfiled((bits & kProfiling) == 0, {}, errcode_ret, [&](bool adds) {
    return below.clCreateCommandQueue(context, device, adds ? bits | kProfiling : bits,
                                      errcode_ret);
  });
}

// Returns false if the copy would have no room for one more pair of key and value.
bool Copy(const cl_queue_properties* list, QueueProperties& copy) {
  if (list == nullptr) return true;
  for (; list[copy.count] != 0; copy.count += 2) {
    if (copy.count + 5 > QueueProperties::kCapacity) return false;
    std::copy_n(list + copy.count, 2, copy.items + copy.count);
  }
  ++copy.count;
  return true;
}

// Returns the value of the key CL_QUEUE_PROPERTIES. Adds that key if the list lacks it.
cl_queue_properties& BitsIn(QueueProperties& list) {
  size_t index = 0;
  while (list.items[index] != 0 && list.items[index] != CL_QUEUE_PROPERTIES) index += 2;
  list.items[index] = CL_QUEUE_PROPERTIES;
  return list.items[index + 1];
}

cl_command_queue CL_API_CALL CreateQueueWithProperties(cl_context context, cl_device_id device,
                                                       const cl_queue_properties* properties,
                                                       cl_int* errcode_ret) {
  QueueProperties asked_for;
  const bool fits = Copy(properties, asked_for);
  QueueProperties profiled = asked_for;
  cl_queue_properties& bits = BitsIn(profiled);
  // The host enqueues nothing on a device-side queue, so it needs no profiling.
  const bool can_add = fits && (bits & (kProfiling | CL_QUEUE_ON_DEVICE)) == 0;
  bits |= kProfiling;
  return CreateProfiled(can_add, asked_for, errcode_ret, [&](bool adds) {
    return below.clCreateCommandQueueWithProperties(
        context, device, adds ? profiled.items : properties, errcode_ret);
  });
}

cl_int CL_API_CALL RetainQueue(cl_command_queue handle) {
  const cl_int status = below.clRetainCommandQueue(handle);
  Queue* queue = FindQueue(handle);
  if (queue != nullptr && status == CL_SUCCESS) ++queue->references;
  return status;
}

cl_int CL_API_CALL ReleaseQueue(cl_command_queue handle) {
  // Look the queue up first, because after the release a new queue may get the same handle.
  Queue* queue = FindQueue(handle);
  if (queue != nullptr) --queue->references;
  const cl_int status = below.clReleaseCommandQueue(handle);
  // Some drivers wait here for the queue to empty.
  CollectFromEveryQueue(CollectMode::kFinished);
  return status;
}

cl_int CL_API_CALL GetQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t size,
                                void* value, size_t* size_ret) {
  if (name == CL_QUEUE_REFERENCE_COUNT) CollectFromEveryQueue(CollectMode::kFinished);
  const Queue* queue = FindQueue(handle);
  const bool hides = queue != nullptr && queue->hides_profiling;
  if (hides && name == CL_QUEUE_PROPERTIES_ARRAY) {
    // An older driver does not know this query.
    size_t unused = 0;
    const cl_int status = below.clGetCommandQueueInfo(handle, name, 0, nullptr, &unused);
    if (status != CL_SUCCESS) return status;
    const QueueProperties& list = queue->asked_for;
    return Answer(list.items, list.count * sizeof(*list.items), size, value, size_ret);
  }
  const cl_int status = below.clGetCommandQueueInfo(handle, name, size, value, size_ret);
  if (hides && name == CL_QUEUE_PROPERTIES && status == CL_SUCCESS && value != nullptr)
    *static_cast<cl_command_queue_properties*>(value) &= ~kProfiling;
  return status;
}

cl_int CL_API_CALL SetQueueProperty(cl_command_queue handle, cl_command_queue_properties bits,
                                    cl_bool enable, cl_command_queue_properties* old_bits) {
  const cl_int status = below.clSetCommandQueueProperty(handle, bits, enable, old_bits);
  Queue* queue = FindQueue(handle);
  if (queue == nullptr || status != CL_SUCCESS) return status;
  if (queue->hides_profiling && old_bits != nullptr) *old_bits &= ~kProfiling;
  if ((bits & kProfiling) != 0) {
    queue->hides_profiling = false;
    queue->has_profiling = enable != CL_FALSE;
  }
  return status;
}

cl_int CL_API_CALL GetEventInfo(cl_event event, cl_event_info name, size_t size, void* value,
                                size_t* size_ret) {
  if (name == CL_EVENT_REFERENCE_COUNT) CollectFromEveryQueue(CollectMode::kFinished);
  const cl_int status = below.clGetEventInfo(event, name, size, value, size_ret);
  if (status != CL_SUCCESS || value == nullptr) return status;
  if (name == CL_EVENT_REFERENCE_COUNT && IsHeld(event)) --*static_cast<cl_uint*>(value);
  // Some programs wait for a command by polling its status.
  if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && *static_cast<cl_int*>(value) <= CL_COMPLETE)
    CollectFromEveryQueue(CollectMode::kFinished);
  return status;
}

cl_int CL_API_CALL GetProfilingInfo(cl_event event, cl_profiling_info name, size_t size,
                                    void* value, size_t* size_ret) {
  const Queue* queue = QueueOf(event);
  if (queue != nullptr && queue->hides_profiling) return CL_PROFILING_INFO_NOT_AVAILABLE;
  return below.clGetEventProfilingInfo(event, name, size, value, size_ret);
}

// A cl_event may hold references to the objects that its command used. So the layer releases its
// finished events before the driver reports a reference count.
template <auto kSlot, cl_uint kCountQuery, typename Handle>
cl_int CL_API_CALL GetInfo(Handle handle, cl_uint name, size_t size, void* value,
                           size_t* size_ret) {
  if (name == kCountQuery) CollectFromEveryQueue(CollectMode::kFinished);
  return (below.*kSlot)(handle, name, size, value, size_ret);
}

}  // namespace

void HideProfiling(DispatchTable& table) {
  using Table = DispatchTable;
  table.clCreateCommandQueue = CreateQueue;
  table.clCreateCommandQueueWithProperties = CreateQueueWithProperties;
  table.clRetainCommandQueue = RetainQueue;
  table.clReleaseCommandQueue = ReleaseQueue;
  table.clGetCommandQueueInfo = GetQueueInfo;
  table.clSetCommandQueueProperty = SetQueueProperty;
  table.clGetEventInfo = GetEventInfo;
  table.clGetEventProfilingInfo = GetProfilingInfo;
  table.clGetContextInfo =
      GetInfo<&Table::clGetContextInfo, CL_CONTEXT_REFERENCE_COUNT, cl_context>;
  table.clGetKernelInfo = GetInfo<&Table::clGetKernelInfo, CL_KERNEL_REFERENCE_COUNT, cl_kernel>;
  table.clGetMemObjectInfo = GetInfo<&Table::clGetMemObjectInfo, CL_MEM_REFERENCE_COUNT, cl_mem>;
}

}  // namespace switchyard::trace
