// This header asks a device for its PCI address and its UUID, by which OCL_ICD_DEVICES can choose
// the device.

#ifndef SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_
#define SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_

#include "loader/settings/device_terms.h"

namespace switchyard {

// An identifier that the driver does not report keeps its default value.
HardwareIds QueryHardwareIds(cl_device_id device);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_
