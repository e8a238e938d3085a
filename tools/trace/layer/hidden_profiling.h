// Turns on profiling in the program's queues, without letting the program see the change.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

// Replaces entries of `table` so that each new queue has profiling turned on. The program still
// gets the results that it would get without the layer when it queries a queue's properties, an
// event's times, or a reference count.
void HideProfiling(DispatchTable& table);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_HIDDEN_PROFILING_H_
