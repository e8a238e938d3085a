// This file routes the OpenCL functions whose first argument is not a handle that identifies the
// driver. registry.txt tags them as `custom`.

#include "loader/abi/custom_routes.h"

#include "loader/api/bottom.h"

namespace switchyard::custom {

cl_int CL_API_CALL clGetPlatformIDs(cl_uint num_entries, cl_platform_id* platforms,
                                    cl_uint* num_platforms) {
  if (platforms != nullptr ? num_entries == 0 : num_platforms == nullptr) return CL_INVALID_VALUE;
  const auto& known = Drivers().listed();
  for (cl_uint index = 0; platforms != nullptr && index < num_entries; ++index) {
    platforms[index] = index < known.size() ? known[index]->handle : nullptr;
  }
  if (num_platforms != nullptr) *num_platforms = static_cast<cl_uint>(known.size());
  return known.empty() ? CL_PLATFORM_NOT_FOUND_KHR : CL_SUCCESS;
}

cl_context CL_API_CALL clCreateContext(const cl_context_properties* properties, cl_uint num_devices,
                                       const cl_device_id* devices, ContextCallback* pfn_notify,
                                       void* user_data, cl_int* errcode_ret) {
  const void* handle = nullptr;
  if (FindPlatformProperty(properties) != nullptr) {
    handle = Drivers().NamedBy(properties);
    if (handle == nullptr) return Fail<cl_context>(CL_INVALID_PLATFORM, errcode_ret);
  } else {
    if (num_devices == 0 || devices == nullptr) {
      return Fail<cl_context>(CL_INVALID_VALUE, errcode_ret);
    }
    handle = devices[0];
    if (handle == nullptr) return Fail<cl_context>(CL_INVALID_DEVICE, errcode_ret);
  }
  return DriverFunction<&DispatchTable::clCreateContext>(handle)(
      properties, num_devices, devices, pfn_notify, user_data, errcode_ret);
}

cl_context CL_API_CALL clCreateContextFromType(const cl_context_properties* properties,
                                               cl_device_type device_type,
                                               ContextCallback* pfn_notify, void* user_data,
                                               cl_int* errcode_ret) {
  cl_platform_id platform = Drivers().NamedBy(properties);
  if (platform == nullptr) return Fail<cl_context>(CL_INVALID_PLATFORM, errcode_ret);
  return DriverFunction<&DispatchTable::clCreateContextFromType>(platform)(
      properties, device_type, pfn_notify, user_data, errcode_ret);
}

cl_int CL_API_CALL clGetGLContextInfoKHR(const cl_context_properties* properties,
                                         cl_gl_context_info param_name, size_t param_value_size,
                                         void* param_value, size_t* param_value_size_ret) {
  cl_platform_id platform = Drivers().NamedBy(properties);
  if (platform == nullptr) return CL_INVALID_PLATFORM;
  return DriverFunction<&DispatchTable::clGetGLContextInfoKHR>(platform)(
      properties, param_name, param_value_size, param_value, param_value_size_ret);
}

cl_int CL_API_CALL clWaitForEvents(cl_uint num_events, const cl_event* event_list) {
  if (num_events == 0 || event_list == nullptr) return CL_INVALID_VALUE;
  if (event_list[0] == nullptr) return CL_INVALID_EVENT;
  return DriverFunction<&DispatchTable::clWaitForEvents>(event_list[0])(num_events, event_list);
}

// This call names no platform and is only a hint, so no driver receives it.
cl_int CL_API_CALL clUnloadCompiler() { return CL_SUCCESS; }

}  // namespace switchyard::custom
