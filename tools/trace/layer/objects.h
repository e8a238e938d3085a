// Records the program's own references, from which the summary learns what was never released.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

// After the call has run.
void RecordReferences(const Call& call);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
