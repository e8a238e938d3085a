// This header declares what the loader does when it runs as the helper process, in which the guard
// (loader/guard) tests drivers that may crash.

#ifndef SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_
#define SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_

#include "loader/driver/driver_library.h"
#include "loader/layer/layer_chain.h"

namespace switchyard {

// Starts the drivers and layers that the request in the shared memory `shared` names, as a
// program's start-up would. Reports each step, and then exits the process. The caller must hold the
// start-up lock.
[[noreturn]] void RunHelperProcess(void* shared, const OwnEntryPoints& own,
                                   const DispatchTable& plain, LayerChain& chain);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_GUARD_HELPER_H_
