// Tracks the program's command queues. It is used only when the layer times device commands.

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

// The layer's data on one queue. The queue's cl_events may outlive the queue, so this data is kept
// after the last release, until the table needs the entry for a new queue.
struct Queue {
  std::atomic<int> references = 0;    // The number of references that the program holds.
  std::atomic<uint32_t> process = 0;  // A forked child must leave its parent's commands alone.
  std::atomic<bool> has_profiling = false;
  std::atomic<bool> hides_profiling = false;  // The layer, not the program, turned profiling on.
  QueueProperties asked_for;                  // The program's list. Set if `hides_profiling`.
  PendingCommands pending;
};

// Reserves an entry for a queue that is about to be created. Returns null if the table is full. The
// caller must call AddQueue afterwards.
Queue* ReserveQueue();

// `queue` is the result of ReserveQueue, and may be null. `handle` is null if the creation failed.
void AddQueue(Queue* queue, cl_command_queue handle);

// Returns null for a queue that is not in the table.
Queue* FindQueue(cl_command_queue handle);

// Returns the event's queue, or null. Inside an event callback, it finds the queue only for the
// event that the callback is about.
Queue* QueueOf(cl_event event);

// Collects the commands of all queues. A command may depend on commands in other queues, so after
// any wait those commands may have finished too.
void CollectFromEveryQueue(CollectMode mode);

// Releases the layer's cl_events on the queues that the program has released. Those events would
// otherwise keep a context, and so the device, in use after the program has released everything.
void ForgetReleasedQueues();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_QUEUES_H_
