#include "tests/mocks/driver_handles.h"

#include <cstring>

#include "tests/mocks/driver_description.h"
#include "tests/mocks/script.h"

namespace switchyard::mock {
namespace {

using fake::kFakeTable;

cl_int Check(const void* platform) {
  return IsOwnPlatform(platform) ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int CL_API_CALL GetGlContextInfo(const cl_context_properties* properties,
                                    cl_gl_context_info /*name*/, size_t /*size*/, void* /*value*/,
                                    size_t* /*size_ret*/) {
  while (*properties != 0 && *properties != CL_CONTEXT_PLATFORM) properties += 2;
  return Check(*properties != 0 ? reinterpret_cast<void*>(properties[1]) : nullptr);
}

cl_int CL_API_CALL GetMediaDevices(cl_platform_id platform, cl_uint source, void* /*adapter*/,
                                   cl_uint set, cl_uint entries, cl_device_id* /*devices*/,
                                   cl_uint* count_ret) {
  *count_ret = 100 * source + 10 * set + entries;
  return Check(platform);
}

}  // namespace

void AddHandleChecks(DispatchTable& table) {
  table.clCreateContext = kFakeTable.clCreateContext;
  table.clCreateContextFromType = kFakeTable.clCreateContextFromType;
  table.clGetContextInfo = kFakeTable.clGetContextInfo;
  table.clUnloadPlatformCompiler = kFakeTable.clUnloadPlatformCompiler;
  table.clGetGLContextInfoKHR = GetGlContextInfo;
}

void* FindHandleFunction(const char* name) {
  if (!Has("checks_handles")) return nullptr;
  if (std::strcmp(name, "clUnloadPlatformCompiler") == 0 ||
      std::strcmp(name, "clUnloadPlatformAMD") == 0)
    return reinterpret_cast<void*>(kFakeTable.clUnloadPlatformCompiler);
  const bool is_media = std::strstr(name, "clGetDeviceIDsFrom") == name;
  return is_media ? reinterpret_cast<void*>(&GetMediaDevices) : nullptr;
}

}  // namespace switchyard::mock
