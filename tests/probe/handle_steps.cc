// Steps that look for any difference between a driver's own platform and a stand-in, which is the
// platform handle that the loader gives for a driver that is not loaded yet.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/probe/loader.h"

namespace switchyard::probe {
namespace {

using mock::Say;

#ifdef _WIN32
constexpr char kMediaFunction[] = "clGetDeviceIDsFromDX9INTEL";
#else
constexpr char kMediaFunction[] = "clGetDeviceIDsFromVA_APIMediaAdapterINTEL";
#endif

// A line for each platform and query: the status with too little room, then with enough, the size
// and the text.
void ShowAnswers(const char* /*argument*/) {
  for (cl_platform_id platform : Platforms()) {
    for (const cl_platform_info name :
         {0x900, 0x901, 0x902, 0x903, 0x904, 0x905, 0x906, 0x907, 0x920}) {
      char answer[256] = {};
      size_t size = 0;
      const cl_int cramped = CL(clGetPlatformInfo)(platform, name, 1, answer, nullptr);
      const cl_int status = CL(clGetPlatformInfo)(platform, name, 255, answer, &size);
      Say("%x %d %d %u %s", name, cramped, status, static_cast<unsigned>(size), answer);
    }
  }
}

// The argument is a platform's index in the list.
void UseOne(const char* place) {
  cl_uint count = 0;
  const cl_int status = CL(clGetDeviceIDs)(Platforms()[std::strtol(place, nullptr, 10)],
                                           CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  status == CL_SUCCESS ? Say("%u devices", count) : Say("error %d", status);
}

bool ReachesMediaFunction(void* function, cl_platform_id platform) {
  using Media =
      cl_int CL_API_CALL(cl_platform_id, cl_uint, void*, cl_uint, cl_uint, cl_device_id*, cl_uint*);
  cl_uint digits = 0;
  return function != nullptr &&
         reinterpret_cast<Media*>(function)(platform, 1, nullptr, 2, 3, nullptr, &digits) == 0 &&
         digits == 123;
}

// For drivers with "checks_handles". A line for each platform names the ways that work.
void CheckHandles(const char* /*argument*/) {
  for (cl_platform_id platform : Platforms()) {
    char line[256] = "";
    const auto note = [&](const char* way, bool works) {
      const size_t size = std::strlen(line);
      std::snprintf(line + size, sizeof(line) - size, " %s%s", works ? "" : "NOT-", way);
    };
    // The first CL_CONTEXT_PLATFORM here is a value and not a key.
    const cl_context_properties properties[] = {
        CL_CONTEXT_INTEROP_USER_SYNC, CL_CONTEXT_PLATFORM, CL_CONTEXT_PLATFORM,
        reinterpret_cast<cl_context_properties>(platform), 0};
    const auto gives_them_back = [&](cl_context context) {
      cl_context_properties answer[5] = {};
      CL(clGetContextInfo)(context, CL_CONTEXT_PROPERTIES, sizeof(answer), answer, nullptr);
      return std::ranges::equal(answer, properties);
    };
    const auto look_up = [&](const char* name) {
      return CL(clGetExtensionFunctionAddressForPlatform)(platform, name);
    };
    cl_device_id device = nullptr;
    cl_platform_id owner = nullptr;
    CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    CL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(void*), static_cast<void*>(&owner),
                        nullptr);
    note("device", owner == platform);
    note("context",
         gives_them_back(CL(clCreateContext)(properties, 1, &device, nullptr, nullptr, nullptr)));
    note("type", gives_them_back(CL(clCreateContextFromType)(properties, CL_DEVICE_TYPE_ALL,
                                                             nullptr, nullptr, nullptr)));
    auto* gl_info = reinterpret_cast<clGetGLContextInfoKHR_t*>(look_up("clGetGLContextInfoKHR"));
    note("gl", gl_info(properties, 0, 0, nullptr, nullptr) == CL_SUCCESS);
    note("compiler", CL(clUnloadPlatformCompiler)(platform) == CL_SUCCESS);
    auto* core = reinterpret_cast<clUnloadPlatformCompiler_t*>(look_up("clUnloadPlatformCompiler"));
    note("core", core != nullptr && core(platform) == CL_SUCCESS);
    note("media", ReachesMediaFunction(look_up(kMediaFunction), platform));
    constexpr const char* kNvidiaFunctions[] = {
        "clGetDeviceIDsFromD3D9NV", "clGetDeviceIDsFromD3D10NV", "clGetDeviceIDsFromD3D11NV"};
    note("nvidia", std::ranges::all_of(kNvidiaFunctions, [&](const char* name) {
           return ReachesMediaFunction(look_up(name), platform);
         }));
    auto* unload = reinterpret_cast<clUnloadPlatformCompiler_t*>(look_up("clUnloadPlatformAMD"));
    note("amd", unload != nullptr && unload(platform) == CL_SUCCESS);
    Say("%s", line + 1);
  }
}

void CheckMediaFunctionBySuffix(const char* place) {
  cl_platform_id platform = Platforms()[std::strtol(place, nullptr, 10)];
  const bool works =
      ReachesMediaFunction(CL(clGetExtensionFunctionAddress)(kMediaFunction), platform);
  Say("%s", works ? "media" : "NOT-media");
}

constexpr Step kSteps[] = {
    {"answers", ShowAnswers},
    {"use", UseOne},
    {"handles", CheckHandles},
    {"media_by_suffix", CheckMediaFunctionBySuffix},
};

}  // namespace

std::span<const Step> HandleSteps() { return kSteps; }

}  // namespace switchyard::probe
