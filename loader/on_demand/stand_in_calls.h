// Declares the OpenCL calls that translate between a stand-in and a driver's own platform handle,
// in their arguments or in their results.
//
// A stand-in is the handle that a program has for a cached platform, for the life of the process.
// It is an ICD 1 object that points to a dispatch table of the loader's. So the bottom table, which
// is the dispatch table that routes calls to the drivers, routes to a stand-in as to any platform.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
#define SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_

#include <string_view>

#include "loader/abi/slots.h"
#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"

namespace switchyard::on_demand {

// Returns the dispatch table of every stand-in. The caller must hold the start-up lock.
const DispatchTable& StandInTable();

// These replace two entries of the bottom table. They change a driver's platform handle into its
// stand-in in the driver's answers.
clGetDeviceInfo_t GetDeviceInfo;
clGetContextInfo_t GetContextInfo;

// Starts the stand-in's driver, and calls the driver's clGetExtensionFunctionAddress.
void* LookUp(Platform& platform, const char* name);

// The generated wrappers use the next two functions, and define the last two.

// For a stand-in, starts its driver if necessary and returns the driver's own handle, or null on
// failure. Any other handle is returned unchanged.
cl_platform_id RealPlatform(cl_platform_id handle);

// Returns an extension function of the platform's driver, without a wrapper.
void* FindDriversFunction(cl_platform_id handle, const char* name);

// Sets the table entries of the functions whose first parameter is a platform. Each entry is a
// forwarder, which passes the driver's own handle to the driver.
void FillWithForwarders(DispatchTable& table);

// Returns such a forwarder for an extension function that has no entry in the dispatch table.
// Returns null if the function takes no platform.
void* SlotlessForwarder(std::string_view name);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_STAND_IN_CALLS_H_
