// The program's command queues, while devices are timed.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_QUEUES_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_QUEUES_H_

#include <atomic>

#include "loader/abi/opencl.h"
#include "tools/trace/layer/pending_commands.h"

namespace switchyard::trace {

// A list for clCreateCommandQueueWithProperties, with its final zero.
struct QueueProperties {
  static constexpr size_t kCapacity = 17;

  size_t count = 0;  // Zero for a null list.
  cl_queue_properties items[kCapacity] = {};
};

// It stays after its last release, for as long as there is room, since its events may live on.
struct Queue {
  std::atomic<int> references = 0;    // The program's own.
  std::atomic<uint32_t> process = 0;  // A forked child must leave its parent's commands alone.
  std::atomic<bool> has_profiling = false;
  std::atomic<bool> hides_profiling = false;  // The layer turned it on, not the program.
  QueueProperties asked_for;                  // If it hides profiling.
  PendingCommands pending;
};

// Room for a queue that is about to be made, or null past the limit. AddQueue must follow.
Queue* ReserveQueue();

// `handle` is null if it could not be made. `queue` is null if there was no room for it.
void AddQueue(Queue* queue, cl_command_queue handle);

// Null for one that is not known.
Queue* FindQueue(cl_command_queue handle);

// In an event's callback, this knows only the queue of that event.
Queue* QueueOf(cl_event event);

// Commands on one queue may wait for those on another, so the end of any wait may be theirs too.
void CollectFromEveryQueue(Effort effort);

// Their events would keep a context, and so the device, after the program has released all.
void ForgetReleasedQueues();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_QUEUES_H_
