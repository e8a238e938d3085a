// The commands that each queue has yet to finish, as far as the program has waited. The layer keeps
// no event for this, so it knows only what the program knows.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_

#include "tools/check/state/findings.h"

namespace switchyard::check {

// Whether any user event has not been set. A command may then wait for the program's own threads.
bool IsAnyUserEventUnset();

// The caller of each of the rest holds objects_lock.

void NoteUserEventCreated(Object& event);
void NoteUserEventSet(Object& event, const Stack* place);

// After a call has enqueued a command. `event` is the command's, or null.
void NoteEnqueued(const CheckedCall& call, Object* event);

// The number of the last command in the call's queue, if it has one.
uint64_t LastCommandOf(const CheckedCall& call);

// After a wait has succeeded. `last_command` is from before the call.
void NoteWaited(const CheckedCall& call, uint64_t last_command);

// Says what a wait is for: its commands, and any user event that they wait for.
void DescribeWait(const CheckedCall& call, Notes& notes);

// Adds a note for each of the queue's last commands that may not have finished.
void DescribeUnfinished(const QueueState& queue, std::string_view opening, Notes& notes);

// Such as "kernel blur" or "clEnqueueReadBuffer".
Text NameOf(const Command& command);

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_COMMANDS_H_
