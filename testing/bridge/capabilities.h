// Answers platform and device queries with the host's capabilities, reduced to those that work
// through Wine.

#ifndef SWITCHYARD_TESTING_BRIDGE_CAPABILITIES_H_
#define SWITCHYARD_TESTING_BRIDGE_CAPABILITIES_H_

#include "loader/abi/opencl.h"

namespace switchyard::bridge {

// clGetPlatformInfo and clGetDeviceInfo, on the host's handles.
cl_int CL_API_CALL GetHostPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                       void* value, size_t* size_ret);
cl_int CL_API_CALL GetHostDeviceInfo(cl_device_id device, cl_device_info name, size_t size,
                                     void* value, size_t* size_ret);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_CAPABILITIES_H_
