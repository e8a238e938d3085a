// These functions set the gates, which are the words that select the path of each OpenCL call (see
// route.h). Only the holder of the start-up lock may call them.

#ifndef SWITCHYARD_LOADER_DISPATCH_GATES_H_
#define SWITCHYARD_LOADER_DISPATCH_GATES_H_

#include "loader/abi/slots.h"

namespace switchyard {

// Sets the gates at the end of start-up. A function counts as hooked, by a layer or by a feature of
// the loader, if its entries in the two tables differ.
void PublishGates(const DispatchTable& outermost, const DispatchTable& plain);

// Recomputes the gates after a driver's state has changed. While any driver is starting, no gate is
// kGateOpen.
void UpdateGates();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISPATCH_GATES_H_
