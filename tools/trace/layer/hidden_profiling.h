#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

// Turns profiling on in each new queue, and gives the program the answers that it would get
// without: for the queue's properties, for an event's times, and for reference counts.
void HideProfiling(DispatchTable& table);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_
