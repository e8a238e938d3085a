// This header is how the entry points in loader/api start the loader. Start-up also arranges the
// loader's shutdown.

#ifndef SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
#define SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_

#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"
#include "loader/os/helper_process.h"
#include "loader/runtime/probe_start.h"

namespace switchyard {

// What start-up needs from loader/api. The object must stay valid as long as the entry points can
// be called.
struct Api {
  const DispatchTable* plain;  // Routes every call to its driver, with no layer or other hook.
  Routes* routes;
  OwnEntryPoints own;
  os::HelperEntry* helper_entry;
};

bool HasStarted();

// Finds and loads the drivers and layers. Does nothing if start-up is over, or if this thread is
// already running it.
void StartOnce(const Api& api);

// Like StartOnce, for a tool that picks the drivers and layers itself.
void StartWith(const Api& api, ProbeStart& probe_start);

// If the guard (loader/guard) started this process as its helper process, runs the guard's test and
// never returns. Otherwise does nothing.
void RunIfHelperProcess(const Api& api);

// Looks up `name` with the clGetExtensionFunctionAddress that the platform's driver exports. A
// platform from the platform cache is handled by on_demand::LookUp.
void* LookUpInDriver(Platform& platform, const char* name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
