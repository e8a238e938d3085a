// Sets the gates of route.h. Only the holder of the start-up lock may call these.
#ifndef SWITCHYARD_LOADER_DISPATCH_GATES_H_
#define SWITCHYARD_LOADER_DISPATCH_GATES_H_

#include "loader/abi/slots.h"

namespace switchyard {

// Start-up's last step. A function counts as hooked where the two tables differ.
void PublishGates(const DispatchTable& outermost, const DispatchTable& plain);

// Follows a change in the drivers' states. No gate is open while a driver is starting.
void UpdateGates();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISPATCH_GATES_H_
