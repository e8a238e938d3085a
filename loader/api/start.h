// This header lets a tool that links the loader statically start it on drivers and layers of the
// tool's choice.

#ifndef SWITCHYARD_LOADER_API_START_H_
#define SWITCHYARD_LOADER_API_START_H_

#include "loader/runtime/probe_start.h"

namespace switchyard {

ProbeStartFunction StartForProbe;

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_API_START_H_
