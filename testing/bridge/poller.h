// The host's drivers cannot call Windows code, so one thread of the bridge polls for whatever a
// callback waits for. That thread runs only while there is such a callback.

#ifndef SWITCHYARD_TESTING_BRIDGE_POLLER_H_
#define SWITCHYARD_TESTING_BRIDGE_POLLER_H_

namespace switchyard::bridge {

// True once its work is done.
using Attempt = bool(void* data);

// Calls attempt(data) on that thread, about once a millisecond, until it gives true. Attempts are
// made in the order in which they came. False if there is no memory or no thread.
bool PollUntilDone(Attempt* attempt, void* data);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_POLLER_H_
