// Queries a started driver for the information that the platform cache holds about one platform.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_
#define SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_

#include "loader/driver/devices.h"

namespace switchyard::on_demand {

// Makes the queries whose answers the cache holds, and returns the encoded PlatformInfo. The
// platform's driver must have started. `list` is the result of the platform's device query.
Text CollectPlatformInfo(const Platform& platform, const DeviceList& list, DeviceNames names);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_COLLECT_PLATFORM_INFO_H_
