// Start-up and shutdown, and the state between them.

#ifndef SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
#define SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/driver_set.h"
#include "loader/runtime/start_up.h"
#include "loader/runtime/trial.h"

namespace switchyard {

// What the runtime needs from the entry points above it. It must last as long as they do.
struct Api {
  DispatchTable* routes;  // Holds the bottom table until there are layers.
  OwnEntryPoints own;
};

// Finds and loads drivers and layers, unless that has been done or this thread is doing it.
void StartOnce(const Api& api);

// The same for a tool that picks the candidates itself.
void StartWith(const Api& api, Trial& trial);

// Does not return in a program that the guard has started as its child.
void ServeGuardIfItsChild(const Api& api);

// During start-up, these know the platforms admitted so far.
const DriverSet& Drivers();
cl_platform_id PlatformOrDefault(cl_platform_id platform);

// By the export of the platform's driver.
void* LookUpInDriver(const Platform& platform, const char* name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
