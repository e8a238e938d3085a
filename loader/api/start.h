// For tools that hold the loader and choose what it loads.

#ifndef SWITCHYARD_LOADER_API_START_H_
#define SWITCHYARD_LOADER_API_START_H_

#include "loader/discovery/discovery.h"

namespace switchyard {

// Starts the loader on these candidates, in place of its own search. Each gets its outcome.
void StartLoader(const Settings& settings, Search& drivers, Search& layers);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_API_START_H_
