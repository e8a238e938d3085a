#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_BUILD_LOGS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_BUILD_LOGS_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

// Records the log of each compile, link or build that fails, also one that ends after its call.
void FollowBuilds(DispatchTable& table);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_BUILD_LOGS_H_
