// Implements the dispatch table of stand-ins, which are the platform handles for drivers that may
// not be loaded yet. A call is answered from the platform cache where possible, and otherwise
// starts the driver and is passed on with the driver's own handle.

#include "loader/on_demand/stand_in_calls.h"

#include "loader/abi/answer.h"
#include "loader/driver/platform_query.h"
#include "loader/on_demand/late_start.h"
#include "loader/on_demand/platform_info.h"

namespace switchyard::on_demand {
namespace {

constinit DispatchTable stand_in_table;

// Returns null if the handle is not a stand-in.
Platform* AsStandIn(cl_platform_id handle) {
  const bool is_stand_in = handle != nullptr && AsObject(handle).table == &stand_in_table;
  return is_stand_in ? reinterpret_cast<Platform*>(handle) : nullptr;
}

// Returns empty info once the driver has started and provided the platform, because only the
// driver's own answers count from then on.
PlatformInfo CachedInfoOf(cl_platform_id handle) {
  const Platform* platform = AsStandIn(handle);
  const bool is_cached = platform != nullptr && platform->id() == nullptr;
  return PlatformInfo::Decode(is_cached ? platform->cached_info : "");
}

// Whether the platform is known to have no device of this type, without starting the driver in this
// process. An unusual or invalid type gives false, so that the driver answers.
bool LacksType(cl_platform_id handle, cl_device_type type) {
  constexpr cl_device_type kPlainTypes =
      CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR;
  const PlatformInfo info = CachedInfoOf(handle);
  if (!info.knows_devices || !info.devices.empty()) return info.Lacks(type);
  const bool is_plain = type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kPlainTypes) == 0);
  return is_plain && IsStillWithoutDevices(*AsStandIn(handle));
}

// Returns the handle that programs have for a driver's own platform handle. No driver is started.
cl_platform_id HandleFor(cl_platform_id real) {
  for (const Platform& platform : Drivers().platforms()) {
    if (real != nullptr && platform.id() == real) return platform.handle;
  }
  return real;
}

// A program's context properties, with the driver's own platform handle in place of the stand-in.
// Properties that name no platform were routed to the default platform, and are used unchanged.
class RealProperties {
 public:
  explicit RealProperties(const cl_context_properties* properties) : list_(properties) {
    platform_ = RealPlatform(Drivers().NamedBy(properties));
    if (FindPlatformProperty(properties) == nullptr) return;
    size_t count = 0;
    while (properties[count] != 0) count += 2;
    if (!copy_.Resize(count + 1)) platform_ = nullptr;
    for (size_t index = 0; platform_ != nullptr && index < count; index += 2) {
      copy_[index] = properties[index];
      copy_[index + 1] = properties[index] == CL_CONTEXT_PLATFORM
                             ? reinterpret_cast<cl_context_properties>(platform_)
                             : properties[index + 1];
    }
    list_ = copy_.begin();
  }

  const cl_context_properties* list() const { return list_; }

  cl_platform_id platform() const { return platform_; }

 private:
  const cl_context_properties* list_;
  cl_platform_id platform_;
  Vector<cl_context_properties> copy_;
};

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  cl_int status = CL_SUCCESS;
  if (std::string_view answer; CachedInfoOf(platform).FindAnswer(name, status, answer)) {
    return status != CL_SUCCESS ? status
                                : Answer(answer.data(), answer.size(), size, value, size_ret);
  }
  platform = RealPlatform(platform);
  return DriverFunction<&DispatchTable::clGetPlatformInfo>(platform)(platform, name, size, value,
                                                                     size_ret);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  const bool is_well_formed = devices != nullptr ? capacity != 0 : count_ret != nullptr;
  if ((is_well_formed && LacksType(platform, type)) || RealPlatform(platform) == nullptr) {
    if (count_ret != nullptr) *count_ret = 0;
    return CL_DEVICE_NOT_FOUND;
  }
  platform = RealPlatform(platform);
  return DriverFunction<&DispatchTable::clGetDeviceIDs>(platform)(platform, type, capacity, devices,
                                                                  count_ret);
}

// If the driver's `function` takes a platform, returns the loader's wrapper for it, and otherwise
// `function` itself. The dispatch table is checked too, because some drivers' lookups also return
// core functions.
void* Wrapped(std::string_view name, void* function) {
  void* ours = SlotlessForwarder(name);
  if (const unsigned slot = FindSlot(name);
      slot < kSlotCount && SlotsOf(stand_in_table)[slot] != SlotsOf(kStubTable)[slot]) {
    ours = SlotsOf(stand_in_table)[slot];
  }
  return function != nullptr && ours != nullptr ? ours : function;
}

void* AskPlatformForFunction(cl_platform_id handle, const char* name) {
  cl_platform_id real = RealPlatform(handle);
  return DriverFunction<&DispatchTable::clGetExtensionFunctionAddressForPlatform>(real)(real, name);
}

void* AskExportForFunction(Platform* platform, const char* name) {
  const bool has_started = platform != nullptr && StartAndGetHandle(*platform) != nullptr;
  return has_started ? platform->driver->lookup(name) : nullptr;
}

void* CL_API_CALL GetFunction(cl_platform_id platform, const char* name) {
  return Wrapped(name, AskPlatformForFunction(platform, name));
}

cl_context CL_API_CALL CreateContext(const cl_context_properties* properties, cl_uint count,
                                     const cl_device_id* devices, ContextCallback* notify,
                                     void* user_data, cl_int* errcode_ret) {
  const RealProperties real(properties);
  return DriverFunction<&DispatchTable::clCreateContext>(real.platform())(
      real.list(), count, devices, notify, user_data, errcode_ret);
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id platform = Drivers().NamedBy(properties);
  if (LacksType(platform, type) || RealPlatform(platform) == nullptr)
    return Fail<cl_context>(CL_DEVICE_NOT_FOUND, errcode_ret);
  const RealProperties real(properties);
  return DriverFunction<&DispatchTable::clCreateContextFromType>(real.platform())(
      real.list(), type, notify, user_data, errcode_ret);
}

cl_int CL_API_CALL GetGlContextInfo(const cl_context_properties* properties,
                                    cl_gl_context_info name, size_t size, void* value,
                                    size_t* size_ret) {
  const RealProperties real(properties);
  return DriverFunction<&DispatchTable::clGetGLContextInfoKHR>(real.platform())(
      real.list(), name, size, value, size_ret);
}

// The program's buffer need not be aligned.
void ReplacePlatformAt(char* address) {
  cl_platform_id platform = nullptr;
  std::memcpy(static_cast<void*>(&platform), address, sizeof(void*));
  platform = HandleFor(platform);
  std::memcpy(address, static_cast<void*>(&platform), sizeof(void*));
}

}  // namespace

cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const cl_int status =
      DriverFunction<&DispatchTable::clGetDeviceInfo>(device)(device, name, size, value, size_ret);
  if (status == CL_SUCCESS && name == CL_DEVICE_PLATFORM && value != nullptr &&
      size >= sizeof(void*))
    ReplacePlatformAt(static_cast<char*>(value));
  return status;
}

cl_int CL_API_CALL GetContextInfo(cl_context context, cl_context_info name, size_t size,
                                  void* value, size_t* size_ret) {
  auto* get_context_info = DriverFunction<&DispatchTable::clGetContextInfo>(context);
  if (name != CL_CONTEXT_PROPERTIES || value == nullptr)
    return get_context_info(context, name, size, value, size_ret);
  size_t written = 0;
  if (size_ret == nullptr) size_ret = &written;
  const cl_int status = get_context_info(context, name, size, value, size_ret);
  constexpr size_t kPair = 2 * sizeof(cl_context_properties);
  const size_t end = status == CL_SUCCESS ? std::min(size, *size_ret) : 0;
  for (size_t offset = 0; offset + kPair <= end; offset += kPair) {
    char* pair = static_cast<char*>(value) + offset;
    cl_context_properties key = 0;
    std::memcpy(&key, pair, sizeof(key));
    if (key == CL_CONTEXT_PLATFORM) ReplacePlatformAt(pair + sizeof(key));
  }
  return status;
}

const DispatchTable& StandInTable() {
  DispatchTable& table = stand_in_table;
  if (table.clGetPlatformInfo == GetPlatformInfo) return table;
  table = kStubTable;
  FillWithForwarders(table);
  table.clGetDeviceIDs = GetDeviceIds;
  table.clGetExtensionFunctionAddressForPlatform = GetFunction;
  table.clCreateContext = CreateContext;
  table.clCreateContextFromType = CreateContextFromType;
  table.clGetGLContextInfoKHR = GetGlContextInfo;
  table.clGetPlatformInfo = GetPlatformInfo;
  return table;
}

void* LookUp(Platform& platform, const char* name) {
  return Wrapped(name, AskExportForFunction(&platform, name));
}

cl_platform_id RealPlatform(cl_platform_id handle) {
  Platform* platform = AsStandIn(handle);
  return platform != nullptr ? StartAndGetHandle(*platform) : handle;
}

void* FindDriversFunction(cl_platform_id handle, const char* name) {
  // The driver's exported lookup function is asked first, because an old driver's dispatch table
  // may end before the entry clGetExtensionFunctionAddressForPlatform.
  void* function = AskExportForFunction(AsStandIn(handle), name);
  return function != nullptr ? function : AskPlatformForFunction(handle, name);
}

}  // namespace switchyard::on_demand
