#include "testing/bridge/forward.h"
#include "testing/bridge/table_parts.h"

namespace switchyard::bridge {
namespace {

// Accepts only CL_CONTEXT_PLATFORM and CL_CONTEXT_INTEROP_USER_SYNC. The other properties name
// OpenGL or Direct3D objects, or hold callbacks. A host driver would mistake such Windows values
// for Linux ones.
cl_int TranslateProperties(const cl_context_properties* properties,
                           Vector<cl_context_properties>& host_properties) {
  if (properties == nullptr) return CL_SUCCESS;
  for (; properties[0] != 0; properties += 2) {
    cl_context_properties value = properties[1];
    if (properties[0] == CL_CONTEXT_PLATFORM) {
      const Wrapper* platform = FindWrapper(reinterpret_cast<cl_platform_id>(value));
      if (platform == nullptr) return CL_INVALID_PLATFORM;
      value = reinterpret_cast<cl_context_properties>(platform->host);
    } else if (properties[0] != CL_CONTEXT_INTEROP_USER_SYNC) {
      return CL_INVALID_PROPERTY;
    }
    if (!host_properties.Append(properties[0]) || !host_properties.Append(value)) {
      return CL_OUT_OF_HOST_MEMORY;
    }
  }
  return host_properties.Append(0) != nullptr ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY;
}

// `Devices` is either a count and a list of devices, or a device type. The context's callback is
// never called: a driver need not report errors to it, and Wine reports none to the bridge.
template <auto kSlot, typename... Devices>
struct ContextCreation {
  static cl_context CL_API_CALL Call(const cl_context_properties* properties, Devices... devices,
                                     ContextCallback* notify, void* user_data,
                                     cl_int* errcode_ret) {
    if (notify == nullptr && user_data != nullptr) {
      return Fail<cl_context>(CL_INVALID_VALUE, errcode_ret);
    }
    Vector<cl_context_properties> host_properties;
    const cl_int status = TranslateProperties(properties, host_properties);
    if (status != CL_SUCCESS) return Fail<cl_context>(status, errcode_ret);
    return Forwarder<kSlot>::Call(properties != nullptr ? host_properties.begin() : nullptr,
                                  devices..., nullptr, nullptr, errcode_ret);
  }
};

}  // namespace

void AddContextCreation(DispatchTable& table) {
  table.clCreateContext =
      ContextCreation<&DispatchTable::clCreateContext, cl_uint, const cl_device_id*>::Call;
  table.clCreateContextFromType =
      ContextCreation<&DispatchTable::clCreateContextFromType, cl_device_type>::Call;
}

}  // namespace switchyard::bridge
