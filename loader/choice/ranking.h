// These functions put the platforms in order, and apply OCL_ICD_DEVICES to them. None of them calls
// a driver.

#ifndef SWITCHYARD_LOADER_CHOICE_RANKING_H_
#define SWITCHYARD_LOADER_CHOICE_RANKING_H_

#include <string_view>

#include "loader/choice/numbered_device.h"
#include "loader/driver/devices.h"

namespace switchyard {

// Sorts by the number of GPUs, then of CPUs, then of all devices, with the highest first. The sort
// is stable. The platforms of drivers from OCL_ICD_FILENAMES stay in front.
void SortByDevices(Vector<PlatformDevices>& platforms);

// Sets each platform's `number` and `earlier_devices`. Returns the total number of devices of each
// type.
TypeCounts NumberPlatforms(const Vector<PlatformDevices>& platforms);

// Appends every device to `devices` in platform order, with the preference that `terms` give it.
// Returns false if memory ran out.
bool NumberDevices(const Vector<PlatformDevices>& platforms, const NodeInfo& node,
                   std::string_view terms, Vector<NumberedDevice>& devices);

// Lists the platforms that have a chosen device, ordered by each platform's most preferred device.
// Returns false if memory ran out.
bool ChoosePlatforms(const Vector<PlatformDevices>& platforms,
                     const Vector<NumberedDevice>& devices, Vector<Platform*>& chosen);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_CHOICE_RANKING_H_
