// This file implements the two OpenCL functions that look up an extension function by name. It also
// implements cl_loader_info, through which a program asks for the loader's name and version.

#include "loader/abi/answer.h"
#include "loader/abi/custom_routes.h"
#include "loader/api/bottom.h"
#include "loader/api/start.h"
#include "loader/base/strings.h"

namespace switchyard {
namespace {

const char* LoaderInfo(cl_icdl_info name) {
  switch (name) {
    case CL_ICDL_OCL_VERSION:
      return kOpenClVersion;
    case CL_ICDL_VERSION:
      return SWITCHYARD_VERSION;
    case CL_ICDL_NAME:
      return "Switchyard";
    case CL_ICDL_VENDOR:
      return "The Switchyard project";
    default:
      return nullptr;
  }
}

clGetICDLoaderInfoOCLICD_t GetLoaderInfo;
cl_int CL_API_CALL GetLoaderInfo(cl_icdl_info name, size_t size, void* value, size_t* size_ret) {
  const char* text = LoaderInfo(name);
  if (text == nullptr) return CL_INVALID_VALUE;
  return Answer(text, std::strlen(text) + 1, size, value, size_ret);
}

// Whether `name` is one of the clIcd...KHR functions, which only drivers offer and only loaders
// call.
bool IsDriverInterface(std::string_view name) {
  return StartsWith(name, "clIcd") && EndsWith(name, "KHR");
}

void* FindOwnFunction(std::string_view name) {
  if (name == "clGetICDLoaderInfoOCLICD") return reinterpret_cast<void*>(&GetLoaderInfo);
  return ExtensionEntryPoint(FindSlot(name));
}

}  // namespace

bool AnswersBeforeStart(const char* name, void*& function) {
  if (name == nullptr || HasStarted()) return false;
  if (std::string_view(name) == SWITCHYARD_PROBE_START_NAME SWITCHYARD_VERSION) {
    function = reinterpret_cast<void*>(&StartForProbe);
    return true;
  }
  // Another loader may mistake this library for a driver. Its lookup must not start this loader,
  // which would load the same drivers again.
  function = nullptr;
  return IsDriverInterface(name);
}

void* CL_API_CALL custom::clGetExtensionFunctionAddress(const char* func_name) {
  if (func_name == nullptr || IsDriverInterface(func_name)) return nullptr;
  if (void* own = FindOwnFunction(func_name)) return own;
  for (Platform* platform : Drivers().listed()) {
    if (platform->suffix[0] == '\0' || !EndsWith(func_name, platform->suffix)) continue;
    // Several drivers may have the same suffix, so the search continues if one driver lacks the
    // function.
    if (void* function = LookUpInDriver(*platform, func_name)) return function;
  }
  return nullptr;
}

void* CL_API_CALL custom::clGetExtensionFunctionAddressForPlatform(cl_platform_id platform,
                                                                   const char* func_name) {
  if (func_name == nullptr || IsDriverInterface(func_name)) return nullptr;
  if (void* own = FindOwnFunction(func_name)) return own;
  platform = Drivers().OrDefault(platform);
  return DriverFunction<&DispatchTable::clGetExtensionFunctionAddressForPlatform>(platform)(
      platform, func_name);
}

}  // namespace switchyard
