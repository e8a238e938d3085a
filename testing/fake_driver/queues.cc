// Command queues, and the commands that only order other commands.

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/commands.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

constexpr cl_command_queue_properties kHostBits =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

cl_command_queue CL_API_CALL CreateQueue(cl_context context, cl_device_id device,
                                         cl_command_queue_properties bits, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_command_queue>(error, errcode_ret); };
  if (!context->Has(device)) return fail(CL_INVALID_DEVICE);
  if ((bits & ~(kHostBits | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) != 0)
    return fail(CL_INVALID_VALUE);
  if ((bits & ~ValueOf<cl_command_queue_properties>(device, CL_DEVICE_QUEUE_PROPERTIES)) != 0)
    return fail(CL_INVALID_QUEUE_PROPERTIES);
  const Ref<_cl_command_queue> queue = CreateIn<_cl_command_queue>(context);
  if (!queue) return fail(CL_OUT_OF_HOST_MEMORY);
  queue->device = device;
  queue->bits = bits;
  return queue.Share();
}

cl_command_queue CL_API_CALL CreateQueueWithProperties(cl_context context, cl_device_id device,
                                                       const cl_queue_properties* list,
                                                       cl_int* errcode_ret) {
  cl_command_queue_properties bits = 0;
  Vector<cl_queue_properties> properties;
  const auto accept = [&](cl_queue_properties key, cl_queue_properties value) {
    if (key == CL_QUEUE_PROPERTIES) bits = value;
    return key == CL_QUEUE_PROPERTIES || key == CL_QUEUE_SIZE;
  };
  if (cl_int error = ReadProperties(list, properties, CL_INVALID_VALUE, accept))
    return Fail<cl_command_queue>(error, errcode_ret);
  cl_command_queue queue = CreateQueue(context, device, bits, errcode_ret);
  if (queue != nullptr) queue->properties = std::move(properties);
  return queue;
}

cl_int CL_API_CALL ReleaseQueue(cl_command_queue queue) {
  Flush();
  return ReleaseObject(queue);
}

cl_int CL_API_CALL GetQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                                void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_QUEUE_CONTEXT:
      return reply.Value<cl_context>(queue->context.get());
    case CL_QUEUE_DEVICE:
      return reply.Value<cl_device_id>(queue->device);
    case CL_QUEUE_REFERENCE_COUNT:
      return reply.Value<cl_uint>(queue->ReferenceCount());
    case CL_QUEUE_PROPERTIES:
      return reply.Value<cl_command_queue_properties>(queue->bits);
    case CL_QUEUE_PROPERTIES_ARRAY:
      return reply.List(queue->properties);
    case CL_QUEUE_DEVICE_DEFAULT:
      return reply.Value<cl_command_queue>(nullptr);
    case CL_QUEUE_SIZE:
      // Only a queue on the device has a size.
      return CL_INVALID_COMMAND_QUEUE;
    default:
      return CL_INVALID_VALUE;
  }
}

cl_int CL_API_CALL FlushQueue(cl_command_queue /*queue*/) {
  Flush();
  return CL_SUCCESS;
}

cl_int CL_API_CALL Finish(cl_command_queue queue) {
  WaitFor(*Ref(queue));
  return CL_SUCCESS;
}

template <cl_command_type kType>
cl_int CL_API_CALL EnqueueWithWaitList(cl_command_queue queue, cl_uint count,
                                       const cl_event* wait_list, cl_event* event) {
  return Enqueue(queue, {kType}, {count, wait_list, event});
}

cl_int CL_API_CALL EnqueueMarker(cl_command_queue queue, cl_event* event) {
  if (event == nullptr) return CL_INVALID_VALUE;
  return Enqueue(queue, {CL_COMMAND_MARKER}, {.event_ret = event});
}

cl_int CL_API_CALL EnqueueBarrier(cl_command_queue queue) {
  return Enqueue(queue, {CL_COMMAND_BARRIER}, {});
}

cl_int CL_API_CALL EnqueueWait(cl_command_queue queue, cl_uint count, const cl_event* events) {
  if (count == 0 || events == nullptr) return CL_INVALID_VALUE;
  const cl_int error = Enqueue(queue, {CL_COMMAND_BARRIER}, {count, events});
  return error == CL_INVALID_EVENT_WAIT_LIST ? CL_INVALID_EVENT : error;
}

}  // namespace

void AddQueues(DispatchTable& table) {
  table.clCreateCommandQueue = CreateQueue;
  table.clCreateCommandQueueWithProperties = CreateQueueWithProperties;
  table.clRetainCommandQueue = RetainObject;
  table.clReleaseCommandQueue = ReleaseQueue;
  table.clGetCommandQueueInfo = GetQueueInfo;
  table.clFlush = FlushQueue;
  table.clFinish = Finish;
  table.clEnqueueMarkerWithWaitList = EnqueueWithWaitList<CL_COMMAND_MARKER>;
  table.clEnqueueBarrierWithWaitList = EnqueueWithWaitList<CL_COMMAND_BARRIER>;
  table.clEnqueueMarker = EnqueueMarker;
  table.clEnqueueBarrier = EnqueueBarrier;
  table.clEnqueueWaitForEvents = EnqueueWait;
}

}  // namespace switchyard::fake
