// OCL_ICD_DEVICES. It lies beneath the layers, and takes over two slots of the bottom table. With
// no choice in force, none of this runs.

#ifndef SWITCHYARD_LOADER_CHOICE_DEVICE_CHOICE_H_
#define SWITCHYARD_LOADER_CHOICE_DEVICE_CHOICE_H_

#include <string_view>

#include "loader/choice/numbered_device.h"
#include "loader/driver/driver_set.h"

namespace switchyard {

// Every device, in the drivers' order, with its rank under `terms`. False if memory ran out.
bool RankDevices(DriverSet& drivers, std::string_view terms, Vector<NumberedDevice>& devices);

// Hides and orders the platforms, and makes `bottom` give out only the chosen devices.
void ApplyChoice(const Vector<NumberedDevice>& devices, DriverSet& drivers, DispatchTable& bottom);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_CHOICE_DEVICE_CHOICE_H_
