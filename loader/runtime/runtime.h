// Start-up and shutdown.
#ifndef SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
#define SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_

#include "loader/dispatch/route.h"
#include "loader/driver/driver_set.h"
#include "loader/os/helper_process.h"
#include "loader/runtime/probe_start.h"

namespace switchyard {

// What the runtime needs from the entry points above it. It must last as long as they do.
struct Api {
  const DispatchTable* plain;  // It routes every call to its driver, with no hook.
  Routes* routes;
  OwnEntryPoints own;
  os::HelperEntry* helper_entry;
};

bool HasStarted();

// Finds and loads drivers and layers, unless that has been done or this thread is doing it.
void StartOnce(const Api& api);

// The same for a tool that picks the candidates itself.
void StartWith(const Api& api, ProbeStart& probe_start);

// Does not return in a process that the guard has started as its helper.
void ServeGuardIfHelper(const Api& api);

// By the export of the platform's driver.
void* LookUpInDriver(Platform& platform, const char* name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_RUNTIME_H_
