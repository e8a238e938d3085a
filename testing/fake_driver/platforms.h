// Looks up the answers to queries in the description of a fake platform or device.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_PLATFORMS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_PLATFORMS_H_

#include <span>

#include "testing/fake_driver/description.h"

namespace switchyard::fake {

// Null if there is no answer to that query.
const Info* FindInfo(std::span<const Info> answers, cl_uint name);

// The items of a device's answer. Empty if the query is newer than the device.
template <typename Item>
std::span<const Item> ListOf(cl_device_id device, cl_device_info name) {
  const Info* info = FindInfo(device->info, name);
  if (info == nullptr) return {};
  return {static_cast<const Item*>(info->value), info->size / sizeof(Item)};
}

// Zero if the query is newer than the device.
template <typename Type>
Type ValueOf(cl_device_id device, cl_device_info name) {
  const std::span<const Type> items = ListOf<Type>(device, name);
  return items.empty() ? Type{} : items[0];
}

inline bool Supports(cl_device_id device, cl_device_info name) {
  return ValueOf<cl_bool>(device, name) != CL_FALSE;
}

inline const char* StringOf(cl_device_id device, cl_device_info name) {
  const Info* info = FindInfo(device->info, name);
  return info != nullptr ? static_cast<const char*>(info->value) : "";
}

// Whether a sub-buffer may start at that offset.
inline bool IsAlignedFor(cl_device_id device, size_t offset) {
  const size_t alignment = ValueOf<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  return alignment == 0 || offset % alignment == 0;
}

bool IsDeviceType(cl_device_type type);

// Whether a request for devices of `type` gets this device.
bool HasType(cl_device_id device, cl_device_type type);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_PLATFORMS_H_
