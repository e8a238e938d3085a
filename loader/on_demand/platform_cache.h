// Reads and writes the platform cache. With OCL_ICD_START=on-demand, a driver's platforms come from
// this cache, and the driver starts when it is first used. docs/on-demand.md describes it.
//
// The cache identifies a driver by its index among the candidates, and holds only drivers that
// worked. Any other driver starts at once, as it does with no cache.

#ifndef SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_
#define SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_

#include "loader/discovery/discovery.h"
#include "loader/driver/devices.h"
#include "loader/on_demand/cache_file.h"

namespace switchyard::on_demand {

// Reads the file, and keeps its content for the life of the loader. Returns false if there is no
// usable cache.
bool LoadCache(const CacheFile& file);
bool HasCache();

// Adds a stand-in for each of the driver's cached platforms. A stand-in is the platform handle for
// a driver that is not loaded yet, and `table` is its dispatch table. The status is kUntried if the
// cache has nothing on the driver.
Outcome TakeFromCache(Driver& driver, const DispatchTable& table);

// The list's state is kNotAsked unless the cache knows the platform's devices.
DeviceList CachedDevices(const Platform& platform);

// Removes the cache's file, so that the next start asks every driver.
void DropCache(const Driver& driver, const char* reason);

// Writes the cache after a start-up that loaded every driver. `drivers` must have their outcomes,
// and `platforms` must be in the order of `drivers`. `platform_infos` holds the encoded
// PlatformInfo of each platform.
void WriteCache(const CacheFile& file, const Search& drivers, const Vector<Text>& platform_infos,
                const Vector<PlatformDevices>& platforms);

}  // namespace switchyard::on_demand

#endif  // SWITCHYARD_LOADER_ON_DEMAND_PLATFORM_CACHE_H_
