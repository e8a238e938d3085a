#include "testing/fake_driver/platforms.h"

#include <algorithm>

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/reply.h"

namespace switchyard::fake {
namespace {

template <typename Handle>
bool CanList(cl_uint capacity, const Handle* items, const cl_uint* count_ret) {
  return items != nullptr ? capacity != 0 : count_ret != nullptr;
}

cl_int ReplyFrom(std::span<const Info> answers, cl_uint name, const Reply& reply) {
  const Info* info = FindInfo(answers, name);
  return info != nullptr ? reply.Bytes(info->value, info->size) : CL_INVALID_VALUE;
}

cl_int CL_API_CALL GetPlatformIds(cl_uint capacity, cl_platform_id* platforms, cl_uint* count_ret) {
  if (!CanList(capacity, platforms, count_ret)) return CL_INVALID_VALUE;
  const auto count = static_cast<cl_uint>(description.platforms.size());
  if (platforms != nullptr)
    std::copy_n(description.platforms.begin(), std::min(count, capacity), platforms);
  if (count_ret != nullptr) *count_ret = count;
  return count != 0 ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  if (name == CL_PLATFORM_NAME) return reply.String(platform->name);
  return ReplyFrom(platform->info, name, reply);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  if (!IsDeviceType(type)) return CL_INVALID_DEVICE_TYPE;
  if (!CanList(capacity, devices, count_ret)) return CL_INVALID_VALUE;
  cl_uint count = 0;
  for (cl_device_id device : platform->devices) {
    if (!HasType(device, type)) continue;
    if (devices != nullptr && count < capacity) devices[count] = device;
    ++count;
  }
  if (count_ret != nullptr) *count_ret = count;
  return count != 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  if (name == CL_DEVICE_NAME) return reply.String(device->name);
  if (name == CL_DEVICE_TYPE) return reply.Value<cl_device_type>(device->type);
  if (name == CL_DEVICE_PLATFORM) return reply.Value<cl_platform_id>(device->platform);
  return ReplyFrom(device->info, name, reply);
}

// This is the error for a way of partitioning that the device does not support.
cl_int CL_API_CALL CreateSubDevices(cl_device_id /*device*/,
                                    const cl_device_partition_property* /*properties*/,
                                    cl_uint /*capacity*/, cl_device_id* /*devices*/,
                                    cl_uint* /*count_ret*/) {
  return CL_INVALID_VALUE;
}

template <typename... Handle>
cl_int CL_API_CALL DoNothing(Handle... /*handle*/) {
  return CL_SUCCESS;
}

void* CL_API_CALL FindFunction(const char* name) {
  const std::string_view wanted = name != nullptr ? name : "";
  if (wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void*>(kFakeTable.clGetPlatformIDs);
  // ocl-icd also looks up clGetPlatformInfo by name.
  if (wanted == "clGetPlatformInfo") return reinterpret_cast<void*>(kFakeTable.clGetPlatformInfo);
  return nullptr;
}

void* CL_API_CALL FindFunctionForPlatform(cl_platform_id /*platform*/, const char* name) {
  return FindFunction(name);
}

}  // namespace

const Info* FindInfo(std::span<const Info> answers, cl_uint name) {
  const auto found = std::ranges::find(answers, name, &Info::name);
  return found != answers.end() ? &*found : nullptr;
}

bool IsDeviceType(cl_device_type type) {
  constexpr cl_device_type kKnown = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                    CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                    CL_DEVICE_TYPE_CUSTOM;
  return type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kKnown) == 0);
}

bool HasType(cl_device_id device, cl_device_type type) {
  if ((device->type & type) != 0) return true;
  if ((type & CL_DEVICE_TYPE_DEFAULT) == 0) return false;
  for (cl_device_id candidate : device->platform->devices) {
    if (candidate->type != CL_DEVICE_TYPE_CUSTOM) return candidate == device;
  }
  return false;
}

void AddPlatforms(DispatchTable& table) {
  table.clGetPlatformIDs = GetPlatformIds;
  table.clGetPlatformInfo = GetPlatformInfo;
  table.clGetDeviceIDs = GetDeviceIds;
  table.clGetDeviceInfo = GetDeviceInfo;
  table.clCreateSubDevices = CreateSubDevices;
  table.clRetainDevice = DoNothing<cl_device_id>;
  table.clReleaseDevice = DoNothing<cl_device_id>;
  table.clUnloadCompiler = DoNothing<>;
  table.clUnloadPlatformCompiler = DoNothing<cl_platform_id>;
  table.clGetExtensionFunctionAddress = FindFunction;
  table.clGetExtensionFunctionAddressForPlatform = FindFunctionForPlatform;
}

}  // namespace switchyard::fake
