// Decides when the layer releases the cl_events that it holds in order to time commands.
//
// With some drivers a cl_event keeps its command's buffers alive, which the program must not
// notice. So the layer releases finished events before the program releases or creates memory. The
// layer also holds no event while the program may be waiting for a destructor callback, because the
// program might make no further call in which the layer could release the event.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_

#include "tools/trace/intercept/callbacks.h"

namespace switchyard::trace {

// Called before and after every OpenCL call. `callback` is the call's wrapped callback, or null.
void ReleaseHeldEventsBefore(const Call& call, WrappedCallback* callback);
void ReleaseHeldEventsAfter(const Call& call);

void NoteCallbackEnded(const WrappedCallback& callback);

// Whether the layer may hold cl_events. While it may not, commands are not timed.
bool MayHoldEvents();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_
