// When the layer releases the events that it holds in order to time commands.
//
// With some drivers an event keeps its command's buffers alive, and the program must not notice. So
// finished events go before the program releases or creates memory. And no event is held while the
// program may be waiting for a destructor callback, since it need make no further call meanwhile.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_

#include "tools/trace/intercept/callbacks.h"

namespace switchyard::trace {

// These go around every call. `relay` is the call's, or null.
void ReleaseHeldEventsBefore(const Call& call, WrappedCallback* relay);
void ReleaseHeldEventsAfter(const Call& call);

void NoteCallbackEnded(const WrappedCallback& relay);

// While this is false, commands are not timed.
bool MayHoldEvents();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_EVENT_RELEASE_H_
