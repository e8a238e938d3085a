#include "tests/mocks/driver_handles.h"

#include <cstring>

#include "loader/abi/answer.h"
#include "tests/mocks/script.h"

namespace switchyard::mock {
namespace {

cl_context_properties kept_properties[16];
size_t kept_count = 0;

cl_int Check(cl_platform_id platform) {
  const bool is_own =
      platform != nullptr && reinterpret_cast<MockObject*>(platform)->record == ActiveRecord();
  return is_own ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_platform_id Keep(const cl_context_properties* properties) {
  cl_context_properties platform = 0;
  for (kept_count = 0; properties[kept_count] != 0; kept_count += 2) {
    if (properties[kept_count] == CL_CONTEXT_PLATFORM) platform = properties[kept_count + 1];
  }
  std::memcpy(kept_properties, properties, ++kept_count * sizeof(*properties));
  return reinterpret_cast<cl_platform_id>(platform);
}

// The platform serves as the context.
cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type /*type*/, ContextCallback* /*notify*/,
                                             void* /*data*/, cl_int* /*status*/) {
  cl_platform_id platform = Keep(properties);
  return Check(platform) == CL_SUCCESS ? reinterpret_cast<cl_context>(platform) : nullptr;
}

cl_context CL_API_CALL CreateContext(const cl_context_properties* properties, cl_uint /*count*/,
                                     const cl_device_id* /*devices*/, ContextCallback* notify,
                                     void* data, cl_int* status) {
  return CreateContextFromType(properties, CL_DEVICE_TYPE_ALL, notify, data, status);
}

cl_int CL_API_CALL GetContextInfo(cl_context /*context*/, cl_context_info /*name*/, size_t size,
                                  void* value, size_t* size_ret) {
  return Answer(kept_properties, kept_count * sizeof(*kept_properties), size, value, size_ret);
}

cl_int CL_API_CALL GetGlContextInfo(const cl_context_properties* properties,
                                    cl_gl_context_info /*name*/, size_t /*size*/, void* /*value*/,
                                    size_t* /*size_ret*/) {
  return Check(Keep(properties));
}

cl_int CL_API_CALL UnloadCompiler(cl_platform_id platform) { return Check(platform); }

cl_int CL_API_CALL GetMediaDevices(cl_platform_id platform, cl_uint source, void* /*adapter*/,
                                   cl_uint set, cl_uint entries, cl_device_id* /*devices*/,
                                   cl_uint* count_ret) {
  *count_ret = 100 * source + 10 * set + entries;
  return Check(platform);
}

}  // namespace

void AddHandleChecks(DispatchTable& table) {
  table.clCreateContext = CreateContext;
  table.clCreateContextFromType = CreateContextFromType;
  table.clGetContextInfo = GetContextInfo;
  table.clGetGLContextInfoKHR = GetGlContextInfo;
  table.clUnloadPlatformCompiler = UnloadCompiler;
}

void* FindHandleFunction(const char* name) {
  if (!Has("checks_handles")) return nullptr;
  if (std::strcmp(name, "clUnloadPlatformCompiler") == 0 ||
      std::strcmp(name, "clUnloadPlatformAMD") == 0)
    return reinterpret_cast<void*>(&UnloadCompiler);
  const bool is_media = std::strstr(name, "clGetDeviceIDsFrom") == name;
  return is_media ? reinterpret_cast<void*>(&GetMediaDevices) : nullptr;
}

}  // namespace switchyard::mock
