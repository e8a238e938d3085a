#ifndef SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_
#define SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_

#include "loader/driver/devices.h"

namespace switchyard::on_demand {

// Asks a platform whose driver is ready for the answers that the cache holds, and gives the encoded
// Facts. `list` is what the platform said of its devices.
Text CollectPlatformInfo(const Platform& platform, const DeviceList& list, DeviceNames names);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_
