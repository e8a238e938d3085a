#include "tests/mocks/driver_description.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include "tests/mocks/script.h"

namespace switchyard::mock {
namespace {

using fake::description;
using fake::Failure;
using fake::Info;

// Only the pages in use take memory.
template <typename Item, size_t kCapacity>
struct Pool {
  Item& Add(const Item& item = {}) {
    if (size == kCapacity) std::abort();
    return items[size++] = item;
  }
  std::span<Item> From(size_t first = 0) { return {items + first, size - first}; }

  Item items[kCapacity] = {};
  size_t size = 0;
};

constexpr int kMostPlatforms = 1100;
constexpr int kMostDevices = 512;

constinit Pool<MockObject, kMostPlatforms> platforms;
constinit Pool<cl_platform_id, kMostPlatforms> platform_ids;
constinit Pool<_cl_device_id, kMostDevices> devices;
constinit Pool<cl_device_id, kMostDevices> device_ids;
constinit Pool<Info, 256> platform_info;
constinit Pool<Info, 256> device_info;
constinit Pool<Failure, 2> failures;

Info TextInfo(cl_uint name, const char* text) { return {name, text, std::strlen(text) + 1}; }

template <typename Type, Type kValue>
Info ValueInfo(cl_uint name) {
  static constexpr Type kStored = kValue;
  return {name, &kStored, sizeof(kStored)};
}

// Leaves bytes after the extension's name that differ from run to run, as some drivers do.
Info UntidyExtensions() {
  static cl_name_version extension = {0x01010101, "cl_khr_icd"};
  const std::time_t now = std::time(nullptr);
  const void* stack = &now;
  std::memcpy(extension.name + 16, &now, sizeof(now));
  std::memcpy(extension.name + 32, static_cast<const void*>(&stack), sizeof(stack));
  return {CL_PLATFORM_EXTENSIONS_WITH_VERSION, &extension, sizeof(extension)};
}

void DescribePlatformQueries() {
  const char* extensions = Has("unloadable") ? "cl_khr_icd cl_khr_icd_unloadable" : "cl_khr_icd";
  platform_info.Add(TextInfo(CL_PLATFORM_VENDOR, "Switchyard tests"));
  platform_info.Add(TextInfo(CL_PLATFORM_PROFILE, "FULL_PROFILE"));
  platform_info.Add(TextInfo(CL_PLATFORM_VERSION, Option("version", "OpenCL 3.1 mock")));
  platform_info.Add(TextInfo(CL_PLATFORM_EXTENSIONS, Option("extensions", extensions)));
  if (!Has("no_suffix"))
    platform_info.Add(TextInfo(CL_PLATFORM_ICD_SUFFIX_KHR, Option("suffix", "MOCK")));
  if (Has("old_queries")) return;
  platform_info.Add(ValueInfo<cl_ulong, 65>(CL_PLATFORM_HOST_TIMER_RESOLUTION));
  platform_info.Add(ValueInfo<cl_version, CL_MAKE_VERSION(3, 1, 66)>(CL_PLATFORM_NUMERIC_VERSION));
  platform_info.Add(UntidyExtensions());
}

// The driver takes the first answer to a query.
void DescribeDeviceQueries(std::span<const Info> defaults) {
  if (Has("busy")) device_info.Add(ValueInfo<cl_bool, CL_FALSE>(CL_DEVICE_AVAILABLE));
  if (Has("no_compiler"))
    device_info.Add(ValueInfo<cl_bool, CL_FALSE>(CL_DEVICE_COMPILER_AVAILABLE));
  if (Has("no_profiling"))
    device_info.Add(ValueInfo<cl_command_queue_properties, 0>(CL_DEVICE_QUEUE_PROPERTIES));
  for (const Info& info : defaults) device_info.Add(info);
}

const char* NumberedName(const char* kind, int number) {
  struct Name {
    char text[64];
  };
  static constinit Pool<Name, kMostPlatforms + kMostDevices> names;
  char* text = names.Add().text;
  std::snprintf(text, sizeof(Name), "%s%s%d", Option("name", ""), kind, number);
  return text;
}

// `number` counts the devices of one type.
const char* DeviceName(const char* kind, int number) {
  if (Has("first_device")) return Option(number == 0 ? "first_device" : "other_devices");
  return Has("named_devices") ? NumberedName(kind, number) : Option("title", "mock device");
}

void AddDevices(MockObject& platform, const _cl_device_id& model) {
  constexpr struct {
    cl_device_type type;
    const char* option;
    const char* kind;
  } kTypes[] = {{CL_DEVICE_TYPE_GPU, "gpus", "-gpu"},
                {CL_DEVICE_TYPE_CPU, "cpus", "-cpu"},
                {CL_DEVICE_TYPE_ACCELERATOR, "accelerators", "-other"}};
  const size_t first = device_ids.size;
  for (const auto& [type, option, kind] : kTypes) {
    for (int number = 0; number < Number(option); ++number) {
      _cl_device_id& device = devices.Add(model);
      device.table = platform.table;
      device.name = DeviceName(kind, number);
      device.type = type;
      device.platform = &platform;
      device.info = device_info.From();
      device_ids.Add(&device);
    }
  }
  platform.devices = device_ids.From(first);
}

void FailBuilds(const char* source_contains, const char* log) {
  failures.Add({"clBuildProgram", 1, UINT64_MAX, CL_BUILD_PROGRAM_FAILURE, Failure::Stage::kBuild,
                log, source_contains});
}

}  // namespace

void DescribeFromScript(const DispatchTable* table, LastCall* last_call) {
  // The mock is linked with the description of a default driver. In a hardened build, a span's own
  // indexing would need the C++ runtime.
  const _cl_device_id& model = *description.platforms.data()[0]->devices.data()[0];
  DescribePlatformQueries();
  DescribeDeviceQueries(model.info);
  for (int index = 0; index < std::min(Number("platforms", 1), kMostPlatforms); ++index) {
    const char* name =
        Has("platforms") ? NumberedName("", index) : Option("title", Option("name", "mock"));
    MockObject& platform =
        platforms.Add({{{table, nullptr, name, CL_MAKE_VERSION(3, 1, 0), platform_info.From()}},
                       last_call,
                       index});
    AddDevices(platform, model);
    platform_ids.Add(&platform);
  }
  if (Has("null_table")) platforms.items[0].table = nullptr;
  if (std::strcmp(Option("kernel", ""), "build_error") == 0)
    FailBuilds("", Option("log", "error: no kernel library\n1 error generated.\n"));
  FailBuilds("broken", "1:7: error: \x1b[31m\"broken\" is no type\r\n\n      ^\n");
  description = {platform_ids.From(), failures.From(), /*defers_commands=*/true};
}

bool IsOwnPlatform(const void* handle) {
  return std::ranges::count(description.platforms, handle) != 0;
}

}  // namespace switchyard::mock
