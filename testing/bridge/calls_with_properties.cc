// The *WithProperties functions are newer than the OpenCL version that the bridge reports. But many
// programs call them without checking the version, as opencl.hpp does by default.

#include "testing/bridge/forward.h"
#include "testing/bridge/table_parts.h"

namespace switchyard::bridge {
namespace {

template <typename Property>
bool HasMore(const Property* properties) {
  return properties != nullptr && properties[0] != 0;
}

cl_command_queue CL_API_CALL CreateQueue(cl_context context, cl_device_id device,
                                         const cl_queue_properties* properties,
                                         cl_int* errcode_ret) {
  cl_command_queue_properties flags = 0;
  bool has_other_property = false;
  for (; HasMore(properties); properties += 2) {
    if (properties[0] == CL_QUEUE_PROPERTIES) {
      flags = properties[1];
    } else {
      has_other_property = true;
    }
  }
  if ((flags & CL_QUEUE_ON_DEVICE) != 0) {
    return Fail<cl_command_queue>(CL_INVALID_QUEUE_PROPERTIES, errcode_ret);
  }
  if (has_other_property) return Fail<cl_command_queue>(CL_INVALID_VALUE, errcode_ret);
  return SWITCHYARD_FORWARD(clCreateCommandQueue)(context, device, flags, errcode_ret);
}

cl_sampler CL_API_CALL CreateSampler(cl_context context, const cl_sampler_properties* properties,
                                     cl_int* errcode_ret) {
  cl_bool is_normalized = CL_TRUE;
  cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
  cl_filter_mode filter = CL_FILTER_NEAREST;
  for (; HasMore(properties); properties += 2) {
    const auto value = static_cast<cl_uint>(properties[1]);
    if (properties[0] == CL_SAMPLER_NORMALIZED_COORDS) {
      is_normalized = value;
    } else if (properties[0] == CL_SAMPLER_ADDRESSING_MODE) {
      addressing = value;
    } else if (properties[0] == CL_SAMPLER_FILTER_MODE) {
      filter = value;
    } else {
      return Fail<cl_sampler>(CL_INVALID_VALUE, errcode_ret);
    }
  }
  return SWITCHYARD_FORWARD(clCreateSampler)(context, is_normalized, addressing, filter,
                                             errcode_ret);
}

// Only extensions define properties for memory objects.
template <auto kOlderSlot, typename... Rest>
cl_mem CL_API_CALL CreateMemoryObject(cl_context context, const cl_mem_properties* properties,
                                      Rest... rest) {
  if (HasMore(properties)) return FailWith<cl_mem>(CL_INVALID_PROPERTY, rest...);
  return Forwarder<kOlderSlot>::Call(context, rest...);
}

}  // namespace

void AddCallsWithProperties(DispatchTable& table) {
  table.clCreateCommandQueueWithProperties = CreateQueue;
  table.clCreateSamplerWithProperties = CreateSampler;
  table.clCreateBufferWithProperties = CreateMemoryObject<&DispatchTable::clCreateBuffer>;
  table.clCreateImageWithProperties = CreateMemoryObject<&DispatchTable::clCreateImage>;
}

}  // namespace switchyard::bridge
