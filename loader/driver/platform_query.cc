// This file queries a platform's strings and OpenCL version, and parses extension lists and context
// properties.

#include "loader/driver/platform_query.h"

#include "loader/abi/query_text.h"
#include "loader/base/strings.h"

namespace switchyard {
namespace {

template <auto kSlot, typename Owner, typename Handle>
Owner OwnerOf(Handle handle, cl_uint name) {
  Owner owner = nullptr;
  if (handle == nullptr) return nullptr;
  const cl_int status =
      Ask<kSlot>(handle, name, sizeof(void*), static_cast<void*>(&owner), nullptr);
  return status == CL_SUCCESS ? owner : nullptr;
}

}  // namespace

cl_int QueryPlatformText(cl_platform_id platform, cl_platform_info name, Text& text) {
  return QueryText(
      [=](size_t size, void* value, size_t* size_ret) {
        return Ask<&DispatchTable::clGetPlatformInfo>(platform, name, size, value, size_ret);
      },
      text);
}

// The text has the form "OpenCL 3.1 anything".
cl_version VersionOf(cl_platform_id platform) {
  Text answer;
  QueryPlatformText(platform, CL_PLATFORM_VERSION, answer);
  std::string_view text = answer;
  unsigned major = 0;
  unsigned minor = 0;
  if (TakeUntil(text, ' ') != "OpenCL" || !ParseNumber(TakeUntil(text, '.'), major) ||
      !TakeNumber(text, minor) || major == 0 || major > CL_VERSION_MAJOR_MASK ||
      minor > CL_VERSION_MINOR_MASK) {
    return CL_MAKE_VERSION(1, 0, 0);
  }
  return CL_MAKE_VERSION(major, minor, 0);
}

const cl_context_properties* FindPlatformProperty(const cl_context_properties* properties) {
  for (; properties != nullptr && properties[0] != 0; properties += 2) {
    if (properties[0] == CL_CONTEXT_PLATFORM) return &properties[1];
  }
  return nullptr;
}

bool ListsExtension(std::string_view extensions, std::string_view name) {
  for (std::string_view word;
       extensions.size() >= name.size() && TakeItem(extensions, ' ', word);) {
    if (word == name) return true;
  }
  return false;
}

bool HasSlotsOf(cl_command_queue queue, unsigned major, unsigned minor) {
  if (queue == nullptr) return false;
  if (IsIcd2(*AsObject(queue).table)) return true;
  cl_device_id device =
      OwnerOf<&DispatchTable::clGetCommandQueueInfo, cl_device_id>(queue, CL_QUEUE_DEVICE);
  cl_platform_id platform =
      OwnerOf<&DispatchTable::clGetDeviceInfo, cl_platform_id>(device, CL_DEVICE_PLATFORM);
  return platform != nullptr && VersionOf(platform) >= CL_MAKE_VERSION(major, minor, 0);
}

}  // namespace switchyard
