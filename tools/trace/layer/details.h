// Adds to a call's trace event the data that the call's arguments point to.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

// Call this after the call has run. `kernel_name` is the name of the kernel that the call launches,
// if any, and must outlive `trace_event`.
void AddDetails(const Call& call, std::string_view kernel_name, CallEvent& trace_event);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_
