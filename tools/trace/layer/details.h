// Copies into a call's record what its arguments point to.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_

#include "tools/trace/intercept/call.h"

namespace switchyard::trace {

// After the call has run. `kernel_name` is for a launch, and must outlive the record.
void AddDetails(const Call& call, std::string_view kernel_name, CallEvent& record);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_DETAILS_H_
