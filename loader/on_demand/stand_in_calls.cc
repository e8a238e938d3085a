#include "loader/on_demand/stand_in_calls.h"

#include "loader/abi/answer.h"
#include "loader/driver/platform_query.h"

namespace switchyard::on_demand {
namespace {

constinit const DriverSet* listed_platforms = nullptr;
constinit clGetPlatformInfo_t* forward_platform_info = nullptr;
constinit clGetDeviceIDs_t* forward_device_ids = nullptr;
constinit clGetExtensionFunctionAddressForPlatform_t* forward_lookup = nullptr;
constinit clGetDeviceInfo_t* get_device_info = nullptr;
constinit clGetContextInfo_t* get_context_info = nullptr;

// A program's context properties, with the real platform. The bottom table has chosen the stand-in
// by them, or else by default, and then they are right as they are.
class RealProperties {
 public:
  explicit RealProperties(const cl_context_properties* properties) : list_(properties) {
    platform_ = RealPlatform(listed_platforms->NamedBy(properties));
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

  template <auto kSlot, typename Function>
  Function* Find(Function* stub) const {
    return SlotOr<kSlot>(platform_, stub);
  }

 private:
  const cl_context_properties* list_;
  cl_platform_id platform_;
  Vector<cl_context_properties> copy_;
};

cl_int CL_API_CALL GetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size,
                                   void* value, size_t* size_ret) {
  cl_int status = CL_SUCCESS;
  if (std::string_view answer; FactsOf(platform).FindAnswer(name, status, answer)) {
    return status != CL_SUCCESS ? status
                                : Answer(answer.data(), answer.size(), size, value, size_ret);
  }
  return forward_platform_info(platform, name, size, value, size_ret);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  const bool is_well_formed = devices != nullptr ? capacity != 0 : count_ret != nullptr;
  if ((is_well_formed && FactsOf(platform).Lacks(type)) || RealPlatform(platform) == nullptr) {
    if (count_ret != nullptr) *count_ret = 0;
    return CL_DEVICE_NOT_FOUND;
  }
  return forward_device_ids(platform, type, capacity, devices, count_ret);
}

// In place of a driver's `function`, ours if it takes a platform. Some give out core functions too.
void* Wrapped(std::string_view name, void* function) {
  const unsigned slot = FindSlot(name);
  void* ours = slot < kSlotCount ? SlotsOf(StandInTable())[slot] : SlotlessForwarder(name);
  return function != nullptr && ours != nullptr ? ours : function;
}

void* CL_API_CALL GetFunction(cl_platform_id platform, const char* name) {
  return Wrapped(name, forward_lookup(platform, name));
}

cl_context CL_API_CALL CreateContext(const cl_context_properties* properties, cl_uint count,
                                     const cl_device_id* devices, ContextCallback* notify,
                                     void* user_data, cl_int* errcode_ret) {
  const RealProperties real(properties);
  return real.Find<&DispatchTable::clCreateContext>(stub::clCreateContext)(
      real.list(), count, devices, notify, user_data, errcode_ret);
}

cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id platform = listed_platforms->NamedBy(properties);
  if (FactsOf(platform).Lacks(type) || RealPlatform(platform) == nullptr)
    return Fail<cl_context>(CL_DEVICE_NOT_FOUND, errcode_ret);
  const RealProperties real(properties);
  return real.Find<&DispatchTable::clCreateContextFromType>(stub::clCreateContextFromType)(
      real.list(), type, notify, user_data, errcode_ret);
}

cl_int CL_API_CALL GetGlContextInfo(const cl_context_properties* properties,
                                    cl_gl_context_info name, size_t size, void* value,
                                    size_t* size_ret) {
  const RealProperties real(properties);
  return real.Find<&DispatchTable::clGetGLContextInfoKHR>(stub::clGetGLContextInfoKHR)(
      real.list(), name, size, value, size_ret);
}

// The program's buffer need not be aligned.
void ReplacePlatformAt(char* place) {
  cl_platform_id platform = nullptr;
  std::memcpy(static_cast<void*>(&platform), place, sizeof(void*));
  platform = StandInFor(platform);
  std::memcpy(place, static_cast<void*>(&platform), sizeof(void*));
}

cl_int CL_API_CALL GetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                 size_t* size_ret) {
  const cl_int status = get_device_info(device, name, size, value, size_ret);
  if (status == CL_SUCCESS && name == CL_DEVICE_PLATFORM && value != nullptr &&
      size >= sizeof(void*))
    ReplacePlatformAt(static_cast<char*>(value));
  return status;
}

cl_int CL_API_CALL GetContextInfo(cl_context context, cl_context_info name, size_t size,
                                  void* value, size_t* size_ret) {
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

}  // namespace

void TakeOverCalls(const DriverSet& listed, DispatchTable& bottom) {
  listed_platforms = &listed;
  DispatchTable& table = StandInTable();
  FillWithForwarders(table);
  forward_platform_info = std::exchange(table.clGetPlatformInfo, GetPlatformInfo);
  forward_device_ids = std::exchange(table.clGetDeviceIDs, GetDeviceIds);
  forward_lookup = std::exchange(table.clGetExtensionFunctionAddressForPlatform, GetFunction);
  table.clCreateContext = CreateContext;
  table.clCreateContextFromType = CreateContextFromType;
  table.clGetGLContextInfoKHR = GetGlContextInfo;

  get_device_info = std::exchange(bottom.clGetDeviceInfo, GetDeviceInfo);
  get_context_info = std::exchange(bottom.clGetContextInfo, GetContextInfo);
}

void* LookUp(cl_platform_id stand_in, const char* name) {
  return Wrapped(name, AskDriversExport(stand_in, name));
}

void* FindDriversFunction(cl_platform_id handle, const char* name) {
  // The export comes first, since an old driver's table may end before the slot.
  void* function = AskDriversExport(handle, name);
  return function != nullptr ? function : forward_lookup(handle, name);
}

}  // namespace switchyard::on_demand
