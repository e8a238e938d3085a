// Steps that make OpenCL calls.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/probe/loader.h"

namespace switchyard::probe {
namespace {

using mock::Say;

// Returns the platform's name, or the error as text.
const char* NameOf(cl_platform_id platform) {
  static char name[256];
  std::memset(name, 0, sizeof(name));
  const cl_int status =
      CL(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, sizeof(name) - 1, name, nullptr);
  if (status != CL_SUCCESS) std::snprintf(name, sizeof(name), "error %d", status);
  return name;
}

mock::LastCall& LastCallOf(cl_platform_id platform) {
  return *As<mock::MockObject*>(platform)->last_call;
}

void ListPlatforms(const char* /*argument*/) {
  static char line[16000];
  cl_uint count = 0;
  const cl_int status = CL(clGetPlatformIDs)(0, nullptr, &count);
  if (status != CL_SUCCESS) return Say("error %d", status);
  int size = 0;
  for (cl_platform_id platform : Platforms()) {
    size += std::snprintf(line + size, sizeof(line) - size, " %s", NameOf(platform));
  }
  Say("%s", line + 1);
}

// Prints the list in brackets, so that it stands out from what drivers print.
void ListPlatformsWithDevices(const char* /*argument*/) {
  static char line[16000];
  int size = 0;
  for (cl_platform_id platform : Platforms()) {
    cl_uint count = 0;
    CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (count != 0)
      size += std::snprintf(line + size, sizeof(line) - size, " %s", NameOf(platform));
  }
  Say("[%s]", line + 1);
}

// The argument is a number, such as 4 for GPUs.
cl_device_type TypeIn(const char* argument) {
  return *argument != '\0' ? std::strtoull(argument, nullptr, 10) : CL_DEVICE_TYPE_ALL;
}

// A line for each platform: its devices of that type, or the error.
void ListDevices(const char* type) {
  for (cl_platform_id platform : Platforms()) {
    cl_device_id devices[16];
    cl_uint count = 0;
    const cl_int status = CL(clGetDeviceIDs)(platform, TypeIn(type), 16, devices, &count);
    char line[1024] = "";
    for (cl_uint index = 0; status == CL_SUCCESS && index < count && index < 16; ++index) {
      char* end = line + std::strlen(line);
      *end = ' ';
      CL(clGetDeviceInfo)(devices[index], CL_DEVICE_NAME, 60, end + 1, nullptr);
    }
    status == CL_SUCCESS ? Say("%s", line + 1) : Say("error %d", status);
  }
}

// Calls clGetDeviceIDs with each kind of invalid argument, and then with room for only one device.
void MisuseDeviceQuery(const char* /*argument*/) {
  cl_device_id devices[2] = {};
  cl_uint count = 0;
  auto* get = CL(clGetDeviceIDs);
  const cl_int no_room = get(nullptr, CL_DEVICE_TYPE_ALL, 0, devices, &count);
  const cl_int no_answer = get(nullptr, CL_DEVICE_TYPE_ALL, 1, nullptr, nullptr);
  const cl_int no_type = get(nullptr, 0, 1, devices, &count);
  get(nullptr, CL_DEVICE_TYPE_ALL, 1, devices, &count);
  Say("%d %d %d, %u %s", no_room, no_answer, no_type, count,
      devices[0] != nullptr && devices[1] == nullptr ? "fits" : "overflows");
}

// Creates a context on each platform, named by CL_CONTEXT_PLATFORM. A mock with "named_devices"
// prints the devices that the context holds.
void ContextOnEach(const char* type) {
  for (cl_platform_id platform : Platforms()) {
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    cl_int status = CL_SUCCESS;
    if (!CL(clCreateContextFromType)(properties, TypeIn(type), nullptr, nullptr, &status))
      Say("error %d", status);
  }
}

void ShowDefault(const char* /*argument*/) { Say("%s", NameOf(nullptr)); }

void Finish(const char* /*argument*/) {
  for (cl_platform_id platform : Platforms()) {
    LastCallOf(platform) = {};
    const cl_int status = CL(clFinish)(As<cl_command_queue>(platform));
    if (status == mock::kEchoStatus && LastCallOf(platform).function != nullptr) {
      Say("%s: %s", NameOf(platform), LastCallOf(platform).function);
    } else {
      Say("%s: error %d", NameOf(platform), status);
    }
  }
}

void FinishNull(const char* /*argument*/) { Say("error %d", CL(clFinish)(nullptr)); }

void ContextFromType(const char* /*argument*/) {
  cl_int status = CL_SUCCESS;
  if (!CL(clCreateContextFromType)(nullptr, CL_DEVICE_TYPE_ALL, nullptr, nullptr, &status)) {
    return Say("error %d", status);
  }
  for (cl_platform_id platform : Platforms()) {
    if (LastCallOf(platform).function != nullptr)
      Say("%s: %s", NameOf(platform), LastCallOf(platform).function);
  }
}

void Suggest(const char* /*argument*/) {
  const cl_int status = CL(clGetKernelSuggestedLocalWorkSize)(
      As<cl_command_queue>(Platforms()[0]), nullptr, 1, nullptr, nullptr, nullptr);
  status == mock::kEchoStatus ? Say("reached") : Say("error %d", status);
}

void ShowOwner(void* function) {
  if (function == nullptr) return Say("null");
  if (std::strcmp(mock::FileOf(function), mock::GetVariable("PROBE_LIBRARY")) == 0)
    return Say("loader");
  Say("%s", reinterpret_cast<const char* (*)()>(function)());
}

void LookUp(const char* name) { ShowOwner(CL(clGetExtensionFunctionAddress)(name)); }

void LookUpForDefault(const char* name) {
  ShowOwner(CL(clGetExtensionFunctionAddressForPlatform)(nullptr, name));
}

void ShowLoaderInfo(const char* /*argument*/) {
  auto* get_info = reinterpret_cast<clGetICDLoaderInfoOCLICD_t*>(
      CL(clGetExtensionFunctionAddress)("clGetICDLoaderInfoOCLICD"));
  for (cl_icdl_info name = 1; name <= 5; ++name) {
    char text[64] = "untouched";
    size_t size = 0;
    const cl_int too_small = get_info(name, 2, text, &size);
    if (too_small != CL_INVALID_VALUE || size != 0 || text[0] != 'u')
      Say("a small buffer was used");
    const cl_int status = get_info(name, sizeof(text), text, &size);
    Say("%d %s %s", status, text, size == std::strlen(text) + 1 ? "sized" : "unsized");
  }
}

void ShowVariable(const char* name) { Say("%s", mock::GetVariable(name)); }

constexpr Step kSteps[] = {
    {"with_devices", ListPlatformsWithDevices},
    {"platforms", ListPlatforms},
    {"devices", ListDevices},
    {"misuse_devices", MisuseDeviceQuery},
    {"contexts", ContextOnEach},
    {"default", ShowDefault},
    {"finish", Finish},
    {"finish_null", FinishNull},
    {"context", ContextFromType},
    {"suggest", Suggest},
    {"lookup", LookUp},
    {"lookup_for_default", LookUpForDefault},
    {"info", ShowLoaderInfo},
    {"variable", ShowVariable},
};

}  // namespace

std::span<const Step> CallSteps() { return kSteps; }

}  // namespace switchyard::probe
