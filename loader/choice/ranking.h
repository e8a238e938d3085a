// Puts platforms in order, and applies OCL_ICD_DEVICES to them. None of this calls a driver.
#ifndef SWITCHYARD_LOADER_CHOICE_RANKING_H_
#define SWITCHYARD_LOADER_CHOICE_RANKING_H_

#include <string_view>

#include "loader/choice/numbered_device.h"
#include "loader/driver/devices.h"

namespace switchyard {

// Stable, with the most GPUs first, then CPUs, then devices of any kind. The platforms of drivers
// that keep their places stay in front.
void SortByDevices(Vector<PlatformDevices>& platforms);

// Gives each platform its number and its earlier devices. Returns how many there are in all.
TypeCounts NumberPlatforms(const Vector<PlatformDevices>& platforms);

// Every device, in the platforms' order, with what `terms` make of it. False if memory ran out.
bool NumberDevices(const Vector<PlatformDevices>& platforms, const NodeInfo& node,
                   std::string_view terms, Vector<NumberedDevice>& devices);

// The platforms that have a chosen device, in the order of their most preferred ones. False if
// memory ran out.
bool ChoosePlatforms(const Vector<PlatformDevices>& platforms,
                     const Vector<NumberedDevice>& devices, Vector<Platform*>& chosen);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_CHOICE_RANKING_H_
