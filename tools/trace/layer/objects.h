// Records when the program creates, retains and releases objects. From these trace events,
// cldoctor's summary finds the objects that were never released.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

// Call this after the call has run. It does nothing unless the layer runs under cldoctor.
void RecordReferences(const Call& call);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_OBJECTS_H_
