// Starts a driver whose platforms came from the cache.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_
#define SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_

#include "loader/driver/driver_set.h"

namespace switchyard::on_demand {

// Gives the driver's own handle for the platform, and starts the driver if need be. Null if the
// driver no longer has that platform, or is starting further up this thread's stack.
cl_platform_id StartedId(Platform& platform);

// For a platform that had no device when it was cached: whether its driver has none now either, as
// a helper has found. Loading the driver here only to hear that is a risk. A driver that has
// started may have made its own LLVM global, as PoCL does, and a driver with another LLVM then
// binds to it.
bool IsStillWithoutDevices(const Platform& platform);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_
