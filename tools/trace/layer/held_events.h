// Lists the cl_events to which both the layer and the program have a reference.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_HELD_EVENTS_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_HELD_EVENTS_H_

#include "loader/abi/opencl.h"
#include "tools/trace/intercept/hash_table.h"

namespace switchyard::trace {

// The entry's key is the cl_event.
struct HeldEvent : TableEntry {
  std::atomic<int> callbacks = 0;  // The program's callbacks on the event that have not returned.
};

void AddHeldEvent(HeldEvent& event);
void RemoveHeldEvent(HeldEvent& event);

bool IsHeld(cl_event event);

// Adds `change` to the event's count of callbacks. Does nothing if the event is not held.
void CountCallbacks(cl_event event, int change);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_HELD_EVENTS_H_
