#include "tests/mocks/driver_queries.h"

#include <cstdio>
#include <cstring>

#include "loader/abi/answer.h"
#include "tests/mocks/driver_description.h"
#include "tests/mocks/driver_handles.h"
#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

using fake::kFakeTable;

constexpr cl_uint kLargestQuery = 0xFFFF;

template <typename Value>
cl_int AnswerWith(Value answer, size_t size, void* value, size_t* size_ret) {
  return Answer(static_cast<const void*>(&answer), sizeof(Value), size, value, size_ret);
}

bool IsText(cl_platform_info name) {
  return (name >= CL_PLATFORM_PROFILE && name <= CL_PLATFORM_EXTENSIONS) ||
         name == CL_PLATFORM_ICD_SUFFIX_KHR;
}

template <typename Query, typename Handle>
cl_int AnswerUnterminated(Query* query, Handle handle, cl_uint name, size_t size, void* value,
                          size_t* size_ret) {
  char text[256];
  const cl_int status = query(handle, name, sizeof(text), text, nullptr);
  return status == CL_SUCCESS ? Answer(text, std::strlen(text), size, value, size_ret) : status;
}

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  if (name > kLargestQuery)
    return kEchoTable.clGetPlatformInfo(platform, name, size, value, size_ret);
  if (name == kOwnHandleQuery) return AnswerWith(platform, size, value, size_ret);
  if (name == CL_PLATFORM_EXTENSIONS) Misbehave("on_extensions");
  if (name == CL_PLATFORM_VENDOR && Has("vendor_error") && ShouldMisbehave())
    return Number("vendor_error");
  if (name == CL_PLATFORM_ICD_SUFFIX_KHR && Has("endless_suffix") && value == nullptr) {
    *size_ret = SIZE_MAX;
    return CL_SUCCESS;
  }
  // The script's "unloadable" is the number of platforms that allow unloading, or -1 for an error.
  if (name == CL_PLATFORM_UNLOADABLE_KHR && Number("unloadable") >= 0) {
    const cl_bool agrees = static_cast<MockObject*>(platform)->index < Number("unloadable");
    return AnswerWith(agrees, size, value, size_ret);
  }
  if (Has("unterminated") && IsText(name))
    return AnswerUnterminated(kFakeTable.clGetPlatformInfo, platform, name, size, value, size_ret);
  return kFakeTable.clGetPlatformInfo(platform, name, size, value, size_ret);
}

// Whether the driver shows its devices. The script can make that depend on variables and on a file.
bool ReachesDevices() {
  if (Has("hidden_by") && GetVariable(Option("hidden_by")) != nullptr) return false;
  if (Has("enabled_by") && GetVariable(Option("enabled_by")) == nullptr) return false;
  if (!Has("needs_file")) return true;
  std::FILE* node = std::fopen(Option("needs_file"), "r+");
  if (node == nullptr) std::fprintf(stderr, "mock: cannot open %s.\n", Option("needs_file"));
  return node != nullptr && std::fclose(node) == 0;
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint entries,
                                cl_device_id* devices, cl_uint* count_ret) {
  if (type > CL_DEVICE_TYPE_ALL && !Has("takes_any_type"))
    return kEchoTable.clGetDeviceIDs(platform, type, entries, devices, count_ret);
  Misbehave("on_devices");
  if (Has("devices_error") && ShouldMisbehave()) return Number("devices_error");
  if (Has("tell_device_queries")) Say("%s: asked for devices", Option("name"));
  if (!platform->devices.empty() && !ReachesDevices()) return CL_DEVICE_NOT_FOUND;
  return kFakeTable.clGetDeviceIDs(platform, type & CL_DEVICE_TYPE_ALL, entries, devices,
                                   count_ret);
}

// Device N, where N is the last digit of the device's name, has the PCI address 0002:(3b + N):01.2.
// The script's "pci" says which vendor's query reports the address.
cl_int TellHardwareIds(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* size_ret) {
  const auto number = static_cast<cl_uchar>(device->name[std::strlen(device->name) - 1] - '0');
  const auto bus = static_cast<cl_uchar>(0x3b + number);
  const auto answer = [&](const auto& what) {
    return Answer(&what, sizeof(what), size, value, size_ret);
  };
  const auto is_by = [](const char* vendor) { return std::strcmp(Option("pci"), vendor) == 0; };
  const cl_uint standard[] = {2, bus, 1, 2};
  const cl_uint nvidia[] = {bus, 1 << 3 | 2, 2};
  const cl_uchar amd[24] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 0,   0, 0,
                            0, 0, 0, 0, 0, 0, 0, 0, 0, bus, 1, 2};
  const cl_uchar uuid[16] = {0xf1, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77,
                             0x88, 0x99, 0xaa, 0xbb, 0xcc, 0xdd, 0xee, number};
  if (name == 0x410F && is_by("standard")) return answer(standard);
  if (name >= 0x4008 && name <= 0x400A && is_by("nvidia")) return answer(nvidia[name - 0x4008]);
  if (name == 0x4037 && is_by("amd")) return answer(amd);
  return name == 0x106A && Has("uuid") ? answer(uuid) : CL_INVALID_VALUE;
}

cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  if (IsOwnPlatform(device)) {
    return name == CL_DEVICE_PLATFORM
               ? AnswerWith(device, size, value, size_ret)
               : kEchoTable.clGetDeviceInfo(device, name, size, value, size_ret);
  }
  if (Has("pci") && TellHardwareIds(device, name, size, value, size_ret) == CL_SUCCESS)
    return CL_SUCCESS;
  if (name == CL_DEVICE_NAME) Misbehave("on_device_name");
  if (name == CL_DEVICE_NAME && Has("unterminated"))
    return AnswerUnterminated(kFakeTable.clGetDeviceInfo, device, name, size, value, size_ret);
  return kFakeTable.clGetDeviceInfo(device, name, size, value, size_ret);
}

// The loader asks a queue for its device, and that device for its platform.
cl_int CL_API_CALL GetQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                                void* value, size_t* size_ret) {
  if (!IsOwnPlatform(queue))
    return kFakeTable.clGetCommandQueueInfo(queue, name, size, value, size_ret);
  if (name == CL_QUEUE_DEVICE) return AnswerWith(queue, size, value, size_ret);
  return kEchoTable.clGetCommandQueueInfo(queue, name, size, value, size_ret);
}

void* CL_API_CALL GetFunctionForPlatform(cl_platform_id platform, const char* name) {
  if (Has("function") || Has("checks_handles")) return FindExtensionFunction(name);
  return kEchoTable.clGetExtensionFunctionAddressForPlatform(platform, name);
}

cl_context CL_API_CALL TellContext(const cl_context_properties* properties, cl_uint count,
                                   const cl_device_id* devices, ContextCallback* notify,
                                   void* user_data, cl_int* status) {
  Misbehave("on_context");
  // Like clvk, return null without setting an error.
  if (count > 1 && Has("one_device_contexts")) return nullptr;
  for (cl_device_id device : std::span(devices, count)) Say("context: %s", device->name);
  return kFakeTable.clCreateContext(properties, count, devices, notify, user_data, status);
}

const char* TellName() { return Option("name"); }

}  // namespace

void AddQueries(DispatchTable& table) {
  table.clGetPlatformInfo = GetPlatformInfo;
  table.clGetDeviceIDs = GetDeviceIds;
  table.clGetDeviceInfo = GetDeviceInfo;
  table.clGetCommandQueueInfo = GetQueueInfo;
  if (Has("named_devices") && !Has("kernel")) table.clCreateContext = TellContext;
  if (!Has("empty_slots")) table.clGetExtensionFunctionAddressForPlatform = GetFunctionForPlatform;
}

void* FindExtensionFunction(const char* name) {
  return std::strcmp(name, Option("function", "")) == 0 ? reinterpret_cast<void*>(&TellName)
                                                        : FindHandleFunction(name);
}

}  // namespace switchyard::mock
