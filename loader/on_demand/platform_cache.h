// OCL_ICD_START=on-demand: a driver's platforms come from a cache, and the driver starts when it is
// first used. docs/on-demand.md describes it.
//
// The cache names a driver by its number among the candidates, and holds only drivers that worked.
// Any other driver starts at once, as it does with no cache.
#ifndef SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_
#define SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"
#include "loader/on_demand/cache_file.h"

namespace switchyard::on_demand {

// Keeps the file's content for the life of the loader. False if there is none.
bool LoadCache(const CacheFile& file);
bool HasCache();

// Gives the driver a stand-in for each of its platforms in the cache, with `table` to serve them.
// The outcome is untried if the cache has nothing on that driver.
Outcome TakeFromCache(Driver& driver, const DispatchTable& table);

// The state is kNotAsked unless the cache knows the platform's devices.
DeviceList CachedDevices(const Platform& platform);

// Removes the cache's file, so that the next start asks every driver.
void DropCache(const Driver& driver, const char* reason);

// After an eager start. The platforms are in the order of `drivers`, which have their outcomes.
void WriteCache(const CacheFile& file, const Search& drivers, const Vector<Text>& facts,
                const Vector<PlatformDevices>& platforms);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_
