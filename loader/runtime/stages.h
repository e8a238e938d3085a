// These are the stages of start-up that run drivers' and layers' code. A program's start-up and the
// guard's helper process (see guard_helper.h) both call them, in the order below. runtime.cc has
// the stages before and after them.

#ifndef SWITCHYARD_LOADER_RUNTIME_STAGES_H_
#define SWITCHYARD_LOADER_RUNTIME_STAGES_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"
#include "loader/layer/layer_chain.h"
#include "loader/steps/start_options.h"

namespace switchyard {

// Starts each driver that has not been ruled out. A driver that is in the loaded platform cache is
// not started: it gets stand-ins, which are platform handles that load it on demand. Afterwards
// every candidate has its outcome.
void LoadDrivers(Search& drivers);

// Returns every platform, in the order of loading. A platform's devices are listed only if the
// options need them, because the query makes a driver start its hardware. Returns an empty list if
// memory ran out.
Vector<PlatformDevices> ListPlatformDevices(const StartOptions& options, bool lists_all_devices);

// Returns the info to cache for each platform, or an empty list unless options.fills_cache is set.
Vector<Text> CollectInfoForCache(const StartOptions& options,
                                 const Vector<PlatformDevices>& platforms);

// Sorts the platforms, applies OCL_ICD_DEVICES, and gives the DriverSet its final list of
// platforms. Returns the device counts and the process rank that the choice was based on.
NodeInfo RankAndChoose(const StartOptions& options, Vector<PlatformDevices>& platforms);

// Returns the bottom table, which is the dispatch table beneath the layers. It is a copy of
// `plain`, with entries replaced for the features that are in use.
DispatchTable BuildBottomTable(const DispatchTable& plain, const StartOptions& options);

// Adds each layer that has not been ruled out to the chain. Afterwards every candidate has its
// outcome.
void LoadLayers(const StartOptions& options, Search& layers, LayerChain& chain);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_STAGES_H_
