// For tools that hold the loader and choose what it loads.

#ifndef SWITCHYARD_LOADER_API_START_H_
#define SWITCHYARD_LOADER_API_START_H_

#include "loader/runtime/probe_start.h"

namespace switchyard {

ProbeStartFunction StartForProbe;

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_API_START_H_
