// Tracks which commands of each queue may be unfinished. A command counts as finished only after
// the program has waited for it. The layer keeps no cl_event of its own for this, so it knows only
// what the program knows.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Whether any user event has not been set. A command may then wait for the program's own threads.
bool IsAnyUserEventUnset();

// The caller of each function below must hold objects_lock.

void NoteUserEventCreated(Object& event);
void NoteUserEventSet(Object& event, const Stack* call_site);

// Call this after `call` has enqueued a command. `event` is the command's OpenCL event, or null.
void NoteEnqueued(const CheckedCall& call, Object* event);

// The number of the last command that was enqueued on the call's queue. Zero if it has no queue.
uint64_t LastCommandOf(const CheckedCall& call);

// Call this after a wait has succeeded. `last_command` is the number of the last command that the
// wait covers: LastCommandOf from before the call, plus one if the call enqueued a command itself.
void NoteWaited(const CheckedCall& call, uint64_t last_command);

// Adds notes that name the commands that the call waits for, and any user event that blocks them.
void DescribeWait(const CheckedCall& call, Notes& notes);

// Adds a note for each recent command of the queue that may not have finished. The text of each
// note starts with `opening`.
void DescribeUnfinished(const QueueState& queue, std::string_view opening, Notes& notes);

// Such as "kernel blur" or "clEnqueueReadBuffer".
Text NameOf(const Command& command);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_
