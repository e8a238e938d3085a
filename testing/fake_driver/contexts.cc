#include "testing/fake_driver/contexts.h"

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/callbacks.h"
#include "testing/fake_driver/platforms.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

struct ContextRequest {
  Vector<cl_context_properties> properties;
  cl_platform_id platform = nullptr;
  Vector<cl_device_id> devices;
};

cl_int ReadRequest(const cl_context_properties* properties, ContextCallback* notify,
                   const void* user_data, ContextRequest& request) {
  if (notify == nullptr && user_data != nullptr) return CL_INVALID_VALUE;
  bool names_platform = false;
  const auto accept = [&](cl_context_properties key, cl_context_properties value) {
    if (key != CL_CONTEXT_PLATFORM) return key == CL_CONTEXT_INTEROP_USER_SYNC;
    request.platform = reinterpret_cast<cl_platform_id>(value);
    return names_platform = true;
  };
  if (cl_int error = ReadProperties(properties, request.properties, CL_INVALID_PROPERTY, accept))
    return error;
  return names_platform && !IsValid(request.platform) ? CL_INVALID_PLATFORM : CL_SUCCESS;
}

cl_context NewContext(ContextRequest& request, cl_int* errcode_ret) {
  const Ref<_cl_context> context = Create<_cl_context>(*request.devices[0]);
  if (!context) return Fail<cl_context>(CL_OUT_OF_HOST_MEMORY, errcode_ret);
  context->devices = std::move(request.devices);
  context->properties = std::move(request.properties);
  return context.Share();
}

cl_context CL_API_CALL CreateContext(const cl_context_properties* properties, cl_uint count,
                                     const cl_device_id* devices, ContextCallback* notify,
                                     void* user_data, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_context>(error, errcode_ret); };
  ContextRequest request;
  if (cl_int error = ReadRequest(properties, notify, user_data, request)) return fail(error);
  if (devices == nullptr || count == 0) return fail(CL_INVALID_VALUE);
  for (cl_device_id device : std::span(devices, count)) {
    if (!IsValid(device)) return fail(CL_INVALID_DEVICE);
    if (request.platform == nullptr) request.platform = device->platform;
    if (device->platform != request.platform) return fail(CL_INVALID_DEVICE);
    if (!Supports(device, CL_DEVICE_AVAILABLE)) return fail(CL_DEVICE_NOT_AVAILABLE);
    if (std::ranges::count(request.devices, device) == 0 && !request.devices.Append(device))
      return fail(CL_OUT_OF_HOST_MEMORY);
  }
  return NewContext(request, errcode_ret);
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_context>(error, errcode_ret); };
  ContextRequest request;
  if (cl_int error = ReadRequest(properties, notify, user_data, request)) return fail(error);
  if (!IsDeviceType(type)) return fail(CL_INVALID_DEVICE_TYPE);
  if (description.platforms.empty()) return fail(CL_INVALID_PLATFORM);
  if (request.platform == nullptr) request.platform = description.platforms[0];
  cl_int error_if_none = CL_DEVICE_NOT_FOUND;
  for (cl_device_id device : request.platform->devices) {
    if (!HasType(device, type)) continue;
    error_if_none = CL_DEVICE_NOT_AVAILABLE;
    if (Supports(device, CL_DEVICE_AVAILABLE) && !request.devices.Append(device))
      return fail(CL_OUT_OF_HOST_MEMORY);
  }
  return request.devices.empty() ? fail(error_if_none) : NewContext(request, errcode_ret);
}

cl_int CL_API_CALL GetContextInfo(cl_context context, cl_context_info name, size_t size,
                                  void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return reply.Value<cl_uint>(context->ReferenceCount());
    case CL_CONTEXT_NUM_DEVICES:
      return reply.Value<cl_uint>(context->devices.size());
    case CL_CONTEXT_DEVICES:
      return reply.List(context->devices);
    case CL_CONTEXT_PROPERTIES:
      return reply.List(context->properties);
    default:
      return CL_INVALID_VALUE;
  }
}

}  // namespace

void AddContexts(DispatchTable& table) {
  table.clCreateContext = CreateContext;
  table.clCreateContextFromType = CreateContextFromType;
  table.clRetainContext = RetainObject;
  table.clReleaseContext = ReleaseObject;
  table.clGetContextInfo = GetContextInfo;
  table.clSetContextDestructorCallback = SetDestructorCallback;
}

}  // namespace switchyard::fake
