// Tracks the commands that are pending in a context. A destructor callback must wait for the
// commands that still use its object. The bridge cannot tell which commands those are, so it waits
// for every pending command in the object's context.

#ifndef SWITCHYARD_TESTING_BRIDGE_PENDING_WORK_H_
#define SWITCHYARD_TESTING_BRIDGE_PENDING_WORK_H_

#include <windows.h>

#include "loader/abi/opencl.h"
#include "loader/base/vector.h"

namespace switchyard::bridge {

// A set of marker events on the host. Each marker completes after all the commands that its queue
// held when the marker was enqueued.
class Markers {
 public:
  Markers() = default;
  Markers(Markers&&) = default;
  ~Markers();

  // If a marker cannot be created or stored, these two functions wait for the commands instead.
  void AddFor(cl_command_queue host_queue);
  void AddCopiesOf(const Markers& others);

  // Drops the markers that have completed. Returns true if no marker is left.
  bool DropReached();

 private:
  // Takes over one reference to the marker.
  void Keep(cl_event marker);

  Vector<cl_event> events_;
};

// The host's queues in one context. The class is thread-safe.
class ContextQueues {
 public:
  bool Add(cl_command_queue host_queue);
  void Remove(cl_command_queue host_queue);

  // After this call, a queue's commands still count as pending when the queue has been removed.
  // That costs one marker for each queue, so it is turned on only for a context that has a
  // destructor callback.
  void TrackRemovedQueues();

  // Adds markers that follow every command that is pending now.
  void MarkPendingWork(Markers& markers);

 private:
  SRWLOCK lock_ = SRWLOCK_INIT;
  Vector<cl_command_queue> queues_;
  bool tracks_removed_queues_ = false;
  Markers of_removed_queues_;
};

// An event's execution status. A query that fails gives its error, as a failed command does.
cl_int StatusOf(cl_event host_event);

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_PENDING_WORK_H_
