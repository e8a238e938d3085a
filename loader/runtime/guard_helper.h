// What the loader does when it runs as the guard's helper.
#ifndef SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_
#define SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_

#include "loader/driver/driver_library.h"
#include "loader/layer/layer_chain.h"

namespace switchyard {

// Starts the drivers and layers of the request in `shared` as a program's start would, reports each
// step, and ends the process. The caller must hold the start-up lock.
[[noreturn]] void ServeGuard(void* shared, const OwnEntryPoints& own, const DispatchTable& plain,
                             LayerChain& chain);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_
