// This file sorts and numbers the platforms, and works out which devices and platforms
// OCL_ICD_DEVICES leaves visible. It uses only device lists that were queried earlier.

#include "loader/choice/ranking.h"

#include <algorithm>

namespace switchyard {
namespace {

bool ComesBefore(const PlatformDevices& left, const PlatformDevices& right) {
  for (const cl_device_type type : {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU}) {
    const size_t on_left = left.list.CountOf(type);
    const size_t on_right = right.list.CountOf(type);
    if (on_left != on_right) return on_left > on_right;
  }
  return left.list.devices.size() > right.list.devices.size();
}

}  // namespace

// An insertion sort, since std::stable_sort allocates with new.
void SortByDevices(Vector<PlatformDevices>& platforms) {
  PlatformDevices* first = platforms.begin();
  while (first != platforms.end() && first->platform->driver->stays_first) ++first;
  for (PlatformDevices* next = first; next != platforms.end(); ++next) {
    std::rotate(std::upper_bound(first, next, *next, ComesBefore), next, next + 1);
  }
}

TypeCounts NumberPlatforms(const Vector<PlatformDevices>& platforms) {
  TypeCounts counts;
  for (unsigned number = 0; number < platforms.size(); ++number) {
    const auto& [platform, list] = platforms[number];
    platform->number = number;
    platform->earlier_devices = counts;
    for (const Device& device : list.devices) counts.Add(device.type);
  }
  return counts;
}

bool NumberDevices(const Vector<PlatformDevices>& platforms, const NodeInfo& node,
                   std::string_view terms, Vector<NumberedDevice>& devices) {
  for (unsigned platform_number = 0; platform_number < platforms.size(); ++platform_number) {
    const DeviceList& list = platforms[platform_number].list;
    if (list.error == CL_OUT_OF_HOST_MEMORY && AllocationHasFailed()) return false;
    TypeCounts earlier = platforms[platform_number].platform->earlier_devices;
    for (unsigned number = 0; number < list.devices.size(); ++number) {
      const Device& device = list.devices[number];
      const unsigned preference = PreferenceFor(
          {platform_number, number, device.type, device.name, device.ids, earlier}, node, terms);
      earlier.Add(device.type);
      if (devices.Append({device.id, device.type, platform_number, number, Text(device.name.view()),
                          device.ids, preference}) == nullptr) {
        return false;
      }
    }
  }
  return true;
}

bool ChoosePlatforms(const Vector<PlatformDevices>& platforms,
                     const Vector<NumberedDevice>& devices, Vector<Platform*>& chosen) {
  const auto is_preferred = [](const NumberedDevice* left, const NumberedDevice* right) {
    return left->preference < right->preference;
  };
  Vector<const NumberedDevice*> in_order;
  for (const NumberedDevice& device : devices) {
    if (!device.hidden() && in_order.InsertSorted(&device, is_preferred) == nullptr) return false;
  }
  for (const NumberedDevice* device : in_order) {
    Platform* platform = platforms[device->platform_number].platform;
    const bool is_new = std::ranges::find(chosen, platform) == chosen.end();
    if (is_new && chosen.Append(platform) == nullptr) return false;
  }
  return true;
}

}  // namespace switchyard
