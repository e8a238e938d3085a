// This file asks a driver for a platform's devices, and for each device's type, name and hardware
// identifiers as needed.

#include "loader/driver/devices.h"

#include "loader/abi/query_text.h"
#include "loader/base/log.h"
#include "loader/driver/hardware_ids.h"

namespace switchyard {
namespace {

using State = DeviceList::State;

// False if a query fails.
bool Describe(Device& device, DeviceNames names) {
  const auto ask = [&](cl_device_info name, size_t size, void* value, size_t* size_ret) {
    return Ask<&DispatchTable::clGetDeviceInfo>(device.id, name, size, value, size_ret);
  };
  const bool has_type =
      ask(CL_DEVICE_TYPE, sizeof(device.type), &device.type, nullptr) == CL_SUCCESS;
  if (!has_type) device.type = 0;
  const auto ask_name = [&](auto... rest) { return ask(CL_DEVICE_NAME, rest...); };
  const bool has_name =
      names == DeviceNames::kSkip || QueryText(ask_name, device.name) == CL_SUCCESS;
  if (names == DeviceNames::kAskWithHardwareIds) device.ids = QueryHardwareIds(device.id);
  return has_type && has_name;
}

}  // namespace

size_t DeviceList::CountOf(cl_device_type type) const {
  return std::ranges::count_if(devices,
                               [&](const Device& device) { return (device.type & type) != 0; });
}

DeviceNames NamesFor(std::string_view terms) {
  if (!HasItems(terms, ',')) return DeviceNames::kSkip;
  const bool needs_ids =
      HasDeviceTerm(terms, DeviceTerm::Kind::kPci) || HasDeviceTerm(terms, DeviceTerm::Kind::kUuid);
  return needs_ids ? DeviceNames::kAskWithHardwareIds : DeviceNames::kAsk;
}

DeviceList QueryDevices(cl_platform_id platform, DeviceNames names) {
  // The array starts as zeros, because a driver may count a device without filling in its element.
  cl_device_id ids[kMaxDevicesInPlatform] = {};
  cl_uint count = 0;
  const cl_int status = Ask<&DispatchTable::clGetDeviceIDs>(
      platform, cl_device_type{CL_DEVICE_TYPE_ALL}, cl_uint{kMaxDevicesInPlatform}, ids, &count);
  if (status == CL_DEVICE_NOT_FOUND) return {State::kComplete};
  if (status != CL_SUCCESS) return {State::kFailed, status};

  DeviceList list = {State::kComplete};
  if (count > kMaxDevicesInPlatform) {
    Log(LogLevel::kWarn, "refused {} devices past the limit", {count - kMaxDevicesInPlatform});
    count = kMaxDevicesInPlatform;
    list.state = State::kFailed;
  }
  for (cl_uint index = 0; index < count; ++index) {
    if (ids[index] == nullptr) continue;
    Device* device = list.devices.Append({ids[index]});
    if (device != nullptr && !Describe(*device, names)) list.state = State::kFailed;
    // Running out of memory fails the whole list. If only a name were lost, a device that the user
    // has excluded by name could be chosen.
    if (device == nullptr || device->name.failed()) return {State::kFailed, CL_OUT_OF_HOST_MEMORY};
  }
  return list;
}

DeviceList QueryDevicesAsStep(Platform& platform, DeviceNames names) {
  if (platform.id() == nullptr ||
      platform.device_attempts.Begin() == AttemptCounter::Attempt::kRefused) {
    return {State::kFailed};
  }
  Announce(platform.driver->AsActive());
  DeviceList list = QueryDevices(platform.id(), names);
  platform.device_attempts.Finish();
  platform.NoteAskedForDevices();
  return list;
}

}  // namespace switchyard
