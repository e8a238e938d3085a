// Functions that fill in the bridge's dispatch table. Each fills in one group of entries, and is
// defined in a file of its own.

#ifndef SWITCHYARD_TESTING_BRIDGE_TABLE_PARTS_H_
#define SWITCHYARD_TESTING_BRIDGE_TABLE_PARTS_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::bridge {

// The functions of OpenCL 1.2 that need little more than their handles translated.
void AddPlainCalls(DispatchTable& table);

// The clGet*Info functions whose answers may hold a handle, a reference count or a capability.
void AddQueries(DispatchTable& table);

void AddContextCreation(DispatchTable& table);
void AddKernelArguments(DispatchTable& table);

// Build, event and destructor callbacks, which Wine drops or refuses.
void AddCallbacks(DispatchTable& table);

// The *WithProperties functions of OpenCL 2.0 and 3.0, by way of their older forms.
void AddCallsWithProperties(DispatchTable& table);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_TABLE_PARTS_H_
