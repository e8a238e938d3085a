// A stand-in is the handle that a program has for a cached platform, for the life of the process.
// It is an ICD 1 object with a table of ours, so the bottom table routes to it as to any platform.
//
// These are the calls in which a platform's handle must be translated, on the way down or up.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
#define SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_

#include <string_view>

#include "loader/abi/slots.h"
#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"

namespace switchyard::on_demand {

// The table of every stand-in. Only the holder of the start-up lock may call this.
const DispatchTable& StandInTable();

// The two hooks in the bottom table, which put stand-ins into a driver's answers.
clGetDeviceInfo_t GetDeviceInfo;
clGetContextInfo_t GetContextInfo;

// clGetExtensionFunctionAddress of a stand-in's driver, which this starts.
void* LookUp(Platform& platform, const char* name);

// The rest is for the generated wrappers, or is defined by them.

// The driver's own handle for a stand-in, as from StartedId. Any other handle is its own answer.
cl_platform_id RealPlatform(cl_platform_id handle);

// An extension function of the platform's driver, as the driver gives it.
void* FindDriversFunction(cl_platform_id handle, const char* name);

// Each of these functions takes a platform first, and passes the real one on.
void FillWithForwarders(DispatchTable& table);

// The same for an extension function that has no slot. Null if it takes no platform.
void* SlotlessForwarder(std::string_view name);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
