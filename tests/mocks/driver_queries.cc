#include "tests/mocks/driver_queries.h"

#include <cstdio>
#include <cstring>
#include <ctime>
#include <iterator>
#include <utility>

#include "loader/abi/answer.h"
#include "tests/mocks/driver_handles.h"
#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

// The three last parameters of every clGet*Info.
struct Reply {
  size_t size;
  void* value;
  size_t* size_ret;

  cl_int Text(const char* text) const {
    return Answer(text, std::strlen(text) + (Has("unterminated") ? 0 : 1), size, value, size_ret);
  }
  template <typename Value>
  cl_int Bytes(Value answer) const {
    return Answer(static_cast<const void*>(&answer), sizeof(Value), size, value,
                  size_ret);  // NOLINT
  }
};

// As some drivers do, it leaves bytes after the name that differ from run to run.
cl_name_version UntidyExtension() {
  cl_name_version extension = {0x01010101, "cl_khr_icd"};
  const std::time_t now = std::time(nullptr);
  const void* stack = &extension;
  std::memcpy(extension.name + 16, &now, sizeof(now));
  std::memcpy(extension.name + 32, static_cast<const void*>(&stack), sizeof(stack));
  return extension;
}

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  char text[256];
  switch (name) {
    case CL_PLATFORM_NAME:
      if (!Has("platforms")) return reply.Text(Option("title", Option("name", "mock")));
      std::snprintf(text, sizeof(text), "%s%d", Option("name", ""),
                    reinterpret_cast<MockObject*>(platform)->index);
      return reply.Text(text);
    case CL_PLATFORM_VENDOR:
      if (Has("vendor_error") && IsInBadMood()) return Number("vendor_error");
      return reply.Text("Switchyard tests");
    case CL_PLATFORM_PROFILE:
      return reply.Text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return reply.Text(Option("version", "OpenCL 3.1 mock"));
    case CL_PLATFORM_EXTENSIONS:
      Misbehave("on_extensions");
      return reply.Text(Option(
          "extensions", Has("unloadable") ? "cl_khr_icd cl_khr_icd_unloadable" : "cl_khr_icd"));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return Has("old_queries") ? CL_INVALID_VALUE : reply.Bytes<cl_ulong>(65);
    case CL_PLATFORM_NUMERIC_VERSION:
      return Has("old_queries") ? CL_INVALID_VALUE
                                : reply.Bytes<cl_version>(CL_MAKE_VERSION(3, 1, 66));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return Has("old_queries") ? CL_INVALID_VALUE : reply.Bytes(UntidyExtension());
    case kOwnHandleQuery:
      return reply.Bytes<void*>(platform);
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      if (Has("endless_suffix")) return Answer(text, SIZE_MAX, size, value, size_ret);
      return Has("no_suffix") ? CL_INVALID_VALUE : reply.Text(Option("suffix", "MOCK"));
    case CL_PLATFORM_UNLOADABLE_KHR:
      // The script gives how many of the platforms agree, or -1 for an error.
      if (Number("unloadable") < 0) return CL_INVALID_VALUE;
      return reply.Bytes<cl_bool>(reinterpret_cast<MockObject*>(platform)->index <
                                  Number("unloadable"));
    default:
      return kEchoTable.clGetPlatformInfo(platform, name, size, value, size_ret);
  }
}

// Whether the variables and the file that the script names let it have its devices.
bool ReachesDevices() {
  if (Has("hidden_by") && GetVariable(Option("hidden_by")) != nullptr) return false;
  if (Has("enabled_by") && GetVariable(Option("enabled_by")) == nullptr) return false;
  if (!Has("needs_file")) return true;
  std::FILE* node = std::fopen(Option("needs_file"), "r+");
  if (node == nullptr) std::fprintf(stderr, "mock: cannot open %s.\n", Option("needs_file"));
  return node != nullptr && std::fclose(node) == 0;
}

struct MockDevice {
  MockObject object;
  cl_platform_id platform;
  cl_device_type type;
  int number;  // Among those of its type.
};

MockDevice all_devices[2048];

// A test may pass a platform as a device, and then gets null here.
const MockDevice* FindDevice(cl_device_id handle) {
  const auto* device = reinterpret_cast<const MockDevice*>(handle);
  return device >= all_devices && device < std::end(all_devices) ? device : nullptr;
}

const char* NameOfDevice(cl_device_id handle) {
  static char name[256];
  const MockDevice* device = FindDevice(handle);
  if (Has("first_device") && device != nullptr)
    return Option(device->number == 0 ? "first_device" : "other_devices");
  if (!Has("named_devices") || device == nullptr) return Option("title", "mock device");
  const char* kind = device->type == CL_DEVICE_TYPE_GPU ? "gpu" : "other";
  if (device->type == CL_DEVICE_TYPE_CPU) kind = "cpu";
  std::snprintf(name, sizeof(name), "%s-%s%d", Option("name"), kind, device->number);
  return name;
}

// The GPUs come first, then the CPUs, then the accelerators.
cl_uint ListDevices(cl_platform_id platform, cl_device_type wanted, cl_uint entries,
                    cl_device_id* devices) {
  const auto& parent = *reinterpret_cast<MockObject*>(platform);
  const std::pair<cl_device_type, int> kinds[] = {
      {CL_DEVICE_TYPE_GPU, Number("gpus")},
      {CL_DEVICE_TYPE_CPU, Number("cpus")},
      {CL_DEVICE_TYPE_ACCELERATOR, Number("accelerators")}};
  size_t next =
      static_cast<size_t>(parent.index) * (kinds[0].second + kinds[1].second + kinds[2].second);
  cl_uint count = 0;
  for (const auto& [type, how_many] : kinds) {
    for (int number = 0; number < how_many; ++number) {
      MockDevice& device = all_devices[next++ % std::size(all_devices)];
      // Threads may race to ask, once start-up has filled it in.
      if (device.platform != platform || device.object.dispatch_data != parent.dispatch_data)
        device = {parent, platform, type, number};
      if ((wanted & type) == 0) continue;
      if (count < entries) devices[count] = reinterpret_cast<cl_device_id>(&device);
      ++count;
    }
  }
  return count;
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint entries,
                                cl_device_id* devices, cl_uint* count_ret) {
  if (type > CL_DEVICE_TYPE_ALL && !Has("takes_any_type"))
    return kEchoTable.clGetDeviceIDs(platform, type, entries, devices, count_ret);
  Misbehave("on_devices");
  if (Has("devices_error") && IsInBadMood()) return Number("devices_error");
  if (Has("tell_device_queries")) Say("%s: asked for devices", Option("name"));
  const cl_uint count = ListDevices(platform, type, entries, devices);
  if (count == 0 || !ReachesDevices()) return CL_DEVICE_NOT_FOUND;
  if (count_ret != nullptr) *count_ret = count;
  return CL_SUCCESS;
}

cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const Reply reply = {size, value, size_ret};
  const MockDevice* known = FindDevice(device);
  switch (name) {
    case CL_DEVICE_NAME:
      Misbehave("on_device_name");
      return reply.Text(NameOfDevice(device));
    case CL_DEVICE_TYPE:
      return reply.Bytes<cl_device_type>(known != nullptr ? known->type : CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_AVAILABLE:
      return reply.Bytes<cl_bool>(!Has("busy"));
    case CL_DEVICE_COMPILER_AVAILABLE:
      return reply.Bytes<cl_bool>(!Has("no_compiler"));
    case CL_DEVICE_PLATFORM:
      return reply.Bytes<void*>(known != nullptr ? static_cast<void*>(known->platform) : device);
    default:
      return kEchoTable.clGetDeviceInfo(device, name, size, value, size_ret);
  }
}

cl_int CL_API_CALL GetQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                                void* value, size_t* size_ret) {
  if (name == CL_QUEUE_DEVICE) return Reply{size, value, size_ret}.Bytes(queue);
  return kEchoTable.clGetCommandQueueInfo(queue, name, size, value, size_ret);
}

void* CL_API_CALL GetFunctionForPlatform(cl_platform_id platform, const char* name) {
  if (Has("function") || Has("checks_handles")) return FindExtensionFunction(name);
  return kEchoTable.clGetExtensionFunctionAddressForPlatform(platform, name);
}

cl_context CL_API_CALL TellContext(const cl_context_properties* /*properties*/, cl_uint count,
                                   const cl_device_id* devices, ContextCallback* /*notify*/,
                                   void* /*data*/, cl_int* status) {
  Misbehave("on_context");
  // As clvk does, with no error.
  if (count > 1 && Has("one_device_contexts")) return nullptr;
  for (cl_uint index = 0; index < count; ++index) Say("context: %s", NameOfDevice(devices[index]));
  if (status != nullptr) *status = CL_SUCCESS;
  return reinterpret_cast<cl_context>(devices[0]);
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
