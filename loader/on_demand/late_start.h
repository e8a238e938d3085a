// Starts a driver whose platforms came from the platform cache, when the program first needs that
// driver.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_
#define SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_

#include "loader/driver/driver_set.h"

namespace switchyard::on_demand {

// Returns the driver's own handle for the platform, and first starts the driver if necessary.
// Returns null if the driver does not have that platform any more, or if the driver is still
// starting further up this thread's stack.
cl_platform_id StartAndGetHandle(Platform& platform);

// For a platform that had no device when it was cached, returns whether a helper process finds that
// the driver still has none. It is also true if the driver exceeds the guard's timeout there.
//
// The driver is not loaded into this process just to ask, because that is a risk. A driver that has
// already started may have made its own LLVM's symbols global, as PoCL does, and a driver with
// another LLVM would then bind to those symbols.
bool IsStillWithoutDevices(const Platform& platform);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_LATE_START_H_
