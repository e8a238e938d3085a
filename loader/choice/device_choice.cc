#include "loader/choice/device_choice.h"

#include "loader/abi/fail.h"
#include "loader/abi/query_text.h"

namespace switchyard {
namespace {

struct ChosenDevice {
  cl_platform_id platform;
  unsigned number;      // Its place in the driver's list. The driver may not have started yet.
  cl_device_type type;  // The first of each platform has CL_DEVICE_TYPE_DEFAULT, and no other has.
  unsigned rank;
};

// The slots are plain functions, so their state is global. Start-up writes it once.
constinit FixedVector<ChosenDevice, kMaxDevices> chosen;
constinit const DriverSet* driver_set = nullptr;
constinit clGetDeviceIDs_t* get_device_ids = nullptr;
constinit clCreateContext_t* create_context = nullptr;

bool IsValid(cl_device_type type) {
  constexpr cl_device_type kKnownTypes = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                         CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                         CL_DEVICE_TYPE_CUSTOM;
  return type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kKnownTypes) == 0);
}

cl_int CL_API_CALL GetDeviceIds(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                                cl_device_id* devices, cl_uint* count_ret) {
  platform = driver_set->OrDefault(platform);
  if (!driver_set->Contains(platform)) return CL_INVALID_PLATFORM;
  if (!IsValid(type)) return CL_INVALID_DEVICE_TYPE;
  if (devices != nullptr ? capacity == 0 : count_ret == nullptr) return CL_INVALID_VALUE;
  cl_device_id all[kMaxDevicesInPlatform] = {};
  bool has_asked = false;
  cl_uint count = 0;
  for (const ChosenDevice& device : chosen) {
    if (device.platform != platform) continue;
    if (type != CL_DEVICE_TYPE_ALL && (device.type & type) == 0) continue;
    if (cl_uint unused = 0; !std::exchange(has_asked, true))
      get_device_ids(platform, CL_DEVICE_TYPE_ALL, kMaxDevicesInPlatform, all, &unused);
    if (all[device.number] == nullptr) continue;
    if (devices != nullptr && count < capacity) devices[count] = all[device.number];
    ++count;
  }
  if (count_ret != nullptr) *count_ret = count;
  return count != 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

// The driver's own would take in the hidden devices too.
cl_context CL_API_CALL CreateContextFromType(const cl_context_properties* properties,
                                             cl_device_type type, ContextCallback* notify,
                                             void* user_data, cl_int* errcode_ret) {
  cl_platform_id platform = driver_set->NamedBy(properties);
  if (platform == nullptr) return Fail<cl_context>(CL_INVALID_PLATFORM, errcode_ret);
  cl_device_id devices[kMaxDevicesInPlatform];
  cl_uint count = 0;
  const cl_int status = GetDeviceIds(platform, type, kMaxDevicesInPlatform, devices, &count);
  if (status != CL_SUCCESS) return Fail<cl_context>(status, errcode_ret);
  return create_context(properties, count, devices, notify, user_data, errcode_ret);
}

}  // namespace

bool RankDevices(DriverSet& drivers, std::string_view terms, Vector<NumberedDevice>& devices) {
  for (unsigned index = 0; index < drivers.platforms().size(); ++index) {
    unsigned number = 0;
    for (const Device& device : drivers.DevicesOf(index)) {
      NumberedDevice* added =
          devices.Append({drivers.platforms()[index].id, device.id, device.type, index, number++});
      if (added == nullptr) return false;
      const auto ask_name = [&](size_t size, void* value, size_t* size_ret) {
        return Ask<&DispatchTable::clGetDeviceInfo>(device.id, cl_device_info{CL_DEVICE_NAME}, size,
                                                    value, size_ret);
      };
      QueryText(ask_name, added->name);
      if (added->name.failed()) return false;
      added->rank = RankOf({index, added->number, device.type, added->name}, terms);
    }
  }
  return true;
}

void ApplyChoice(const Vector<NumberedDevice>& devices, DriverSet& drivers, DispatchTable& bottom) {
  for (const NumberedDevice& device : devices) {
    if (device.hidden() || device.number >= kMaxDevicesInPlatform) continue;
    chosen.InsertSorted(
        {device.platform, device.number, device.type & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT},
         device.rank},
        [](const ChosenDevice& left, const ChosenDevice& right) { return left.rank < right.rank; });
  }
  size_t platform_count = 0;
  for (ChosenDevice& device : chosen) {
    if (!drivers.MoveTo(platform_count, device.platform)) continue;
    device.type |= CL_DEVICE_TYPE_DEFAULT;
    ++platform_count;
  }
  drivers.HideFrom(platform_count);

  driver_set = &drivers;
  create_context = bottom.clCreateContext;
  get_device_ids = std::exchange(bottom.clGetDeviceIDs, GetDeviceIds);
  bottom.clCreateContextFromType = CreateContextFromType;
}

}  // namespace switchyard
