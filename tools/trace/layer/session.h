// Starts and ends a tracing session, which lasts from the layer's initialisation until it is
// stopped or unloaded. Also holds the options that the environment variables set.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_

#include <cstdint>

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

struct Options {
  bool times_devices = false;
  bool has_summary = false;  // True under cldoctor, which also needs objects and build logs.
  bool is_recorded[kSlotCount] = {};  // For each entry of the dispatch table.
};

extern Options options;

// If there is nowhere to write trace events, this prints the reason and returns false.
bool StartSession();

// Closes the event files. Without cldoctor it also writes the JSON trace. A second call does
// nothing.
void EndSession();

bool IsInSession();

// Writes the JSON trace again if `thread` has already ended the session. A library's destructor may
// call OpenCL after the session's end, and nothing else would add that call to the trace.
void WriteIfLate(uint32_t thread);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_
