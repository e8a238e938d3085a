// The stages of start-up that run drivers and layers. A program's start and the guard's helper both
// go through these, in this order. runtime.cc has the stages around them.
#ifndef SWITCHYARD_LOADER_RUNTIME_STAGES_H_
#define SWITCHYARD_LOADER_RUNTIME_STAGES_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"
#include "loader/layer/layer_chain.h"
#include "loader/steps/start_options.h"

namespace switchyard {

// Starts each driver that nothing speaks against, or gives it stand-ins if a cache is loaded. Every
// candidate then has its outcome.
void LoadDrivers(Search& drivers);

// Gives every platform in the order of loading, with its devices where the options need them.
// Asking makes a driver start its hardware, so it is not done for nothing. Empty if memory ran out.
Vector<PlatformDevices> SurveyPlatforms(const StartOptions& options, bool lists_all_devices);

// What the cache is to hold for each of the platforms, if the options ask for that.
Vector<Text> CollectInfoForCache(const StartOptions& options,
                                 const Vector<PlatformDevices>& platforms);

// Sorts the platforms, applies the choice of devices, and gives the driver set its final list.
// Returns what the choice went by.
NodeInfo RankAndChoose(const StartOptions& options, Vector<PlatformDevices>& platforms);

// The table beneath the layers: `plain`, with the hooks of the features that are in use.
DispatchTable BuildBottomTable(const DispatchTable& plain, const StartOptions& options);

// Puts each layer that nothing speaks against on the chain. Every candidate then has its outcome.
void LoadLayers(const StartOptions& options, Search& layers, LayerChain& chain);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_STAGES_H_
