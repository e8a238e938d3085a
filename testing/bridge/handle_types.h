// Describes each type of OpenCL handle, so that the bridge's wrappers can treat all types alike.

#ifndef SWITCHYARD_TESTING_BRIDGE_HANDLE_TYPES_H_
#define SWITCHYARD_TESTING_BRIDGE_HANDLE_TYPES_H_

#include "testing/bridge/wine.h"

namespace switchyard::bridge {

struct HandleType {
  cl_int invalid_handle_error;
  cl_int (*release_host_object)(void* host);
};

template <typename Handle, auto kRelease>
cl_int ReleaseHostObject(void* host) {
  return (Wine().*kRelease)(static_cast<Handle>(host));
}

// A handle type is identified by the address of its description.
template <typename Handle>
inline constexpr HandleType kTypeOf = {};

#define SWITCHYARD_HANDLE_TYPE(Handle, error, release) \
  template <>                                          \
  inline constexpr HandleType kTypeOf<Handle> = {      \
      error, ReleaseHostObject<Handle, &DispatchTable::release>}

template <>
inline constexpr HandleType kTypeOf<cl_platform_id> = {CL_INVALID_PLATFORM, nullptr};
SWITCHYARD_HANDLE_TYPE(cl_device_id, CL_INVALID_DEVICE, clReleaseDevice);
SWITCHYARD_HANDLE_TYPE(cl_context, CL_INVALID_CONTEXT, clReleaseContext);
SWITCHYARD_HANDLE_TYPE(cl_command_queue, CL_INVALID_COMMAND_QUEUE, clReleaseCommandQueue);
SWITCHYARD_HANDLE_TYPE(cl_mem, CL_INVALID_MEM_OBJECT, clReleaseMemObject);
SWITCHYARD_HANDLE_TYPE(cl_sampler, CL_INVALID_SAMPLER, clReleaseSampler);
SWITCHYARD_HANDLE_TYPE(cl_program, CL_INVALID_PROGRAM, clReleaseProgram);
SWITCHYARD_HANDLE_TYPE(cl_kernel, CL_INVALID_KERNEL, clReleaseKernel);
SWITCHYARD_HANDLE_TYPE(cl_event, CL_INVALID_EVENT, clReleaseEvent);

#undef SWITCHYARD_HANDLE_TYPE

template <typename Type>
concept IsHandle = kTypeOf<Type>.invalid_handle_error != CL_SUCCESS;

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_HANDLE_TYPES_H_
