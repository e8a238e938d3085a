// The calls in which a platform's handle must be translated, on the way down or up.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
#define SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_

#include <string_view>

#include "loader/abi/slots.h"
#include "loader/on_demand/stand_ins.h"

namespace switchyard::on_demand {

// Fills the stand-ins' table, and makes `bottom` put stand-ins into its answers. `listed` is the
// set that holds them.
void TakeOverCalls(const DriverSet& listed, DispatchTable& bottom);

// clGetExtensionFunctionAddress of a stand-in's driver, which this starts.
void* LookUp(cl_platform_id stand_in, const char* name);

// The rest is for the generated wrappers, or is theirs.

// The function in a real platform's table, or `stub` if there is no such platform or function.
template <auto kSlot, typename Function>
Function* SlotOr(cl_platform_id real, Function* stub) {
  Function* function = real != nullptr ? TableOf(real).*kSlot : nullptr;
  return function != nullptr ? function : stub;
}

// An extension function of the platform's driver, as the driver gives it.
void* FindDriversFunction(cl_platform_id handle, const char* name);

// Each of these functions takes a platform first, and passes the real one on.
void FillWithForwarders(DispatchTable& table);

// The same for an extension function that has no slot. Null if it takes no platform.
void* SlotlessForwarder(std::string_view name);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
