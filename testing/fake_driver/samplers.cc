// Samplers. No kernel runs, so a sampler only remembers its settings.

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/images.h"
#include "testing/fake_driver/reply.h"

struct _cl_sampler : switchyard::fake::ContextObject {
  cl_bool is_normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
  switchyard::Vector<cl_sampler_properties> properties;
};

namespace switchyard::fake {
namespace {

cl_sampler CL_API_CALL CreateSampler(cl_context context, cl_bool is_normalized,
                                     cl_addressing_mode addressing, cl_filter_mode filter,
                                     cl_int* errcode_ret) {
  const auto fail = [&](cl_int error) { return Fail<cl_sampler>(error, errcode_ret); };
  if (!SupportsImages(context)) return fail(CL_INVALID_OPERATION);
  if (is_normalized > CL_TRUE || addressing < CL_ADDRESS_NONE ||
      addressing > CL_ADDRESS_MIRRORED_REPEAT ||
      (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR)) {
    return fail(CL_INVALID_VALUE);
  }
  const Ref<_cl_sampler> sampler = CreateIn<_cl_sampler>(context);
  if (!sampler) return fail(CL_OUT_OF_HOST_MEMORY);
  sampler->is_normalized = is_normalized;
  sampler->addressing = addressing;
  sampler->filter = filter;
  return sampler.Share();
}

cl_sampler CL_API_CALL CreateSamplerWithProperties(cl_context context,
                                                   const cl_sampler_properties* list,
                                                   cl_int* errcode_ret) {
  // In the order of their keys, from CL_SAMPLER_NORMALIZED_COORDS on.
  cl_uint settings[] = {CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST};
  const auto accept = [&](cl_sampler_properties key, cl_sampler_properties value) {
    if (key < CL_SAMPLER_NORMALIZED_COORDS || key > CL_SAMPLER_FILTER_MODE) return false;
    settings[key - CL_SAMPLER_NORMALIZED_COORDS] = static_cast<cl_uint>(value);
    return true;
  };
  Vector<cl_sampler_properties> properties;
  if (cl_int error = ReadProperties(list, properties, CL_INVALID_VALUE, accept))
    return Fail<cl_sampler>(error, errcode_ret);
  cl_sampler sampler = CreateSampler(context, settings[0], settings[1], settings[2], errcode_ret);
  if (sampler != nullptr) sampler->properties = std::move(properties);
  return sampler;
}

cl_int CL_API_CALL GetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size,
                                  void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  switch (name) {
    case CL_SAMPLER_REFERENCE_COUNT:
      return reply.Value<cl_uint>(sampler->ReferenceCount());
    case CL_SAMPLER_CONTEXT:
      return reply.Value<cl_context>(sampler->context.get());
    case CL_SAMPLER_NORMALIZED_COORDS:
      return reply.Value<cl_bool>(sampler->is_normalized);
    case CL_SAMPLER_ADDRESSING_MODE:
      return reply.Value<cl_addressing_mode>(sampler->addressing);
    case CL_SAMPLER_FILTER_MODE:
      return reply.Value<cl_filter_mode>(sampler->filter);
    case CL_SAMPLER_PROPERTIES:
      return reply.List(sampler->properties);
    default:
      return CL_INVALID_VALUE;
  }
}

}  // namespace

void AddSamplers(DispatchTable& table) {
  table.clCreateSampler = CreateSampler;
  table.clCreateSamplerWithProperties = CreateSamplerWithProperties;
  table.clRetainSampler = RetainObject;
  table.clReleaseSampler = ReleaseObject;
  table.clGetSamplerInfo = GetSamplerInfo;
}

}  // namespace switchyard::fake
