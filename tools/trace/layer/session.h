// The time from the layer's start to its end, and what the variables ask of it.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_

#include <cstdint>

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

struct Options {
  bool times_devices = false;
  bool has_summary = false;  // Under cldoctor, which wants objects and build logs too.
  bool is_picked[kSlotCount] = {};
};

extern Options options;

// False, after a complaint, if there is nowhere to record.
bool StartSession();

// Unless cldoctor will, it also writes the trace. It may be called twice.
void EndSession();

bool IsInSession();

// A library's destructor may call after the end. Nothing else would write that call to the trace.
void WriteIfLate(uint32_t thread);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_SESSION_H_
