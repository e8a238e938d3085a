// The host's drivers cannot call Windows code, so one thread of the bridge polls for the condition
// that each callback waits for. The thread runs only while some callback is waiting.

#ifndef SWITCHYARD_TESTING_BRIDGE_POLLER_H_
#define SWITCHYARD_TESTING_BRIDGE_POLLER_H_

namespace switchyard::bridge {

// Returns true once the work is done.
using Attempt = bool(void* data);

// Calls attempt(data) on the polling thread, about once a millisecond, until it returns true.
// Attempts run in the order in which they were added. Returns false if memory runs out or the
// thread cannot start.
bool PollUntilDone(Attempt* attempt, void* data);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_POLLER_H_
