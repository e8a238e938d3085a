// Asks a device for its PCI address and its UUID.

#ifndef SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_
#define SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_

#include "loader/settings/device_terms.h"

namespace switchyard {

// What the driver does not tell stays unset.
HardwareIds QueryHardwareIds(cl_device_id device);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_HARDWARE_IDS_H_
