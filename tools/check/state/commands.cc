// Numbers the commands of each queue, remembers the most recent ones, and follows which of them are
// blocked by a user event. Reports of hangs and crashes name those commands.

#include "tools/check/state/commands.h"

#include <utility>

namespace switchyard::check {
namespace {

constinit std::atomic<size_t> unset_user_events = 0;

Object* IfUnset(const WeakReference& reference) {
  Object* event = reference.Get();
  return event != nullptr && event->state.event.is_unset ? event : nullptr;
}

// An unset user event that blocks the call's command or wait. Null if there is none.
Object* BlockingUserEvent(const CheckedCall& call) {
  Object* found = nullptr;
  const Object* queue = call.First(ObjectKind::kQueue);
  if (queue != nullptr && (queue->state.queue.is_in_order || call->slot() == SLOT_OF(clFinish)))
    found = IfUnset(queue->state.queue.user_event);
  ForEachAwaitedEvent(call, [&](Object& event) {
    if (Object* unset = IfUnset(event.state.event.user_event)) found = unset;
  });
  return found;
}

// Puts `command` first among the queue's recent commands. A kernel is the likeliest cause of a hang
// or a crash, so a transfer never displaces the only kernel in the list.
void AddRecent(QueueState& queue, const Command& command) {
  Command* const first = queue.recent;
  Command* const last = first + QueueState::kRecentCount - 1;
  const auto is_kernel = [](const Command& other) { return other.kernel != nullptr; };
  Command* displaced = std::find_if(first, last, [&](const Command& other) {
    return other.call_site == command.call_site && other.kernel == command.kernel;
  });
  if (displaced == last && !is_kernel(command) && std::find_if(first, last + 1, is_kernel) == last)
    --displaced;
  std::copy_backward(first, displaced, displaced + 1);
  *first = command;
}

bool IsKnownFinished(const Object& event) {
  const Object* queue = event.owner;
  return queue == nullptr || queue->kind != ObjectKind::kQueue ||
         event.state.event.command.number <= queue->state.queue.known_finished;
}

}  // namespace

bool IsAnyUserEventUnset() { return unset_user_events != 0; }

void NoteUserEventCreated(Object& event) {
  EventState& state = event.state.event;
  state.is_user_event = state.is_unset = true;
  state.user_event = WeakReference::To(&event);
  ++unset_user_events;
}

void NoteUserEventSet(Object& event, const Stack* call_site) {
  if (!std::exchange(event.state.event.is_unset, false)) return;
  event.state.event.set_at = call_site;
  --unset_user_events;
}

void NoteEnqueued(const CheckedCall& call, Object* event) {
  Object* queue = call.First(ObjectKind::kQueue);
  Command command = {0, call->slot(), call.KernelName(), call.call_site()};
  const WeakReference user_event = WeakReference::To(BlockingUserEvent(call));
  if (queue != nullptr) {
    command.number = ++queue->state.queue.enqueued;
    AddRecent(queue->state.queue, command);
    if (user_event.object != nullptr) queue->state.queue.user_event = user_event;
  }
  if (event == nullptr) return;
  event->state.event.command = command;
  event->state.event.user_event = user_event;
}

uint64_t LastCommandOf(const CheckedCall& call) {
  const Object* queue = call.First(ObjectKind::kQueue);
  return queue != nullptr ? queue->state.queue.enqueued : 0;
}

void NoteWaited(const CheckedCall& call, uint64_t last_command) {
  const auto finish = [](Object& queue, uint64_t number) {
    queue.state.queue.known_finished = std::max(queue.state.queue.known_finished, number);
  };
  Object* queue = call.First(ObjectKind::kQueue);
  if (queue != nullptr && (queue->state.queue.is_in_order || call->slot() == SLOT_OF(clFinish)))
    finish(*queue, last_command);
  ForEachAwaitedEvent(call, [&](Object& event) {
    if (!IsKnownFinished(event) && event.owner->state.queue.is_in_order)
      finish(*event.owner, event.state.event.command.number);
  });
}

void DescribeWait(const CheckedCall& call, Notes& notes) {
  if (const Object* user_event = BlockingUserEvent(call))
    notes.Add(
        user_event->created_at,
        "it waits for a user event that was created here, and was not set when the wait began");
  const auto add = [&](const Command& command) {
    notes.Add(command.call_site, Format("it waits for {}, enqueued here", {NameOf(command)}));
  };
  size_t events_left = QueueState::kRecentCount;
  ForEachAwaitedEvent(call, [&](const Object& event) {
    if (IsKnownFinished(event) || events_left == 0) return;
    --events_left;
    const Command& command = event.state.event.command;
    add(command);
    // A transfer is seldom what takes long. A kernel before it may be.
    const QueueState& queue = event.owner->state.queue;
    if (command.kernel != nullptr || !queue.is_in_order) return;
    for (const Command& earlier : queue.recent) {
      if (earlier.kernel && earlier.number > queue.known_finished &&
          earlier.number < command.number)
        add(earlier);
    }
  });
  const Object* queue = call.First(ObjectKind::kQueue);
  if (queue != nullptr && (queue->state.queue.is_in_order || call->slot() == SLOT_OF(clFinish)))
    DescribeUnfinished(queue->state.queue, "it waits for", notes);
}

void DescribeUnfinished(const QueueState& queue, std::string_view opening, Notes& notes) {
  for (size_t index = QueueState::kRecentCount; index-- != 0;) {
    const Command& command = queue.recent[index];
    if (command.number > queue.known_finished)
      notes.Add(command.call_site, Format("{} {}, enqueued here", {opening, NameOf(command)}));
  }
}

Text NameOf(const Command& command) {
  if (command.kernel != nullptr) return Format("kernel {}", {command.kernel});
  return Text(trace::DescribeFunction(command.slot).name);
}

}  // namespace switchyard::check
