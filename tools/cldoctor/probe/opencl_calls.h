// Holds the OpenCL functions that the probe looks up in the loader that it opened. The probe is not
// linked to any loader, so that it can test each of them.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_PROBE_OPENCL_CALLS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_PROBE_OPENCL_CALLS_H_

#include "loader/abi/opencl.h"
#include "loader/abi/query_text.h"
#include "loader/os/library.h"

namespace switchyard::probe {

// All are part of OpenCL 1.0, so every loader and every driver has them.
#define SWITCHYARD_PROBE_CALLS(X)  \
  X(clBuildProgram)                \
  X(clCreateBuffer)                \
  X(clCreateCommandQueue)          \
  X(clCreateContext)               \
  X(clCreateKernel)                \
  X(clCreateProgramWithSource)     \
  X(clEnqueueNDRangeKernel)        \
  X(clEnqueueReadBuffer)           \
  X(clGetDeviceIDs)                \
  X(clGetDeviceInfo)               \
  X(clGetExtensionFunctionAddress) \
  X(clGetPlatformIDs)              \
  X(clGetPlatformInfo)             \
  X(clGetProgramBuildInfo)         \
  X(clReleaseCommandQueue)         \
  X(clReleaseContext)              \
  X(clReleaseKernel)               \
  X(clReleaseMemObject)            \
  X(clReleaseProgram)              \
  X(clSetKernelArg)

struct OpenClCalls {
#define SWITCHYARD_DECLARE(name) name##_t* name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  SWITCHYARD_PROBE_CALLS(SWITCHYARD_DECLARE)
#undef SWITCHYARD_DECLARE

  // Looks up every function in `loader`. Returns false if any function is missing.
  bool TakeFrom(os::Library loader) {
    bool complete = true;
#define SWITCHYARD_FIND(name) \
  complete &= ((name) = os::FindFunction<name##_t>(loader, #name)) != nullptr;
    SWITCHYARD_PROBE_CALLS(SWITCHYARD_FIND)
#undef SWITCHYARD_FIND
    return complete;
  }
};

// Returns a string from a clGet*Info function. `leading` holds all but its last three arguments.
template <typename Function, typename... Leading>
Text TextFrom(Function* get_info, Leading... leading) {
  Text text;
  QueryText([=](auto... rest) { return get_info(leading..., rest...); }, text);
  return text;
}

// Returns a property of the device, or `otherwise` if the query fails.
template <typename Value>
Value DeviceInfo(const OpenClCalls& cl, cl_device_id device, cl_device_info name, Value otherwise) {
  Value value = otherwise;
  const cl_int status = cl.clGetDeviceInfo(device, name, sizeof(value), &value, nullptr);
  return status == CL_SUCCESS ? value : otherwise;
}

}  // namespace switchyard::probe

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_PROBE_OPENCL_CALLS_H_
