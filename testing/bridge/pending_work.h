// A destructor callback must wait for the commands that still use its object. The bridge cannot
// tell which those are, so it waits for all that are pending in the object's context.

#ifndef SWITCHYARD_TESTING_BRIDGE_PENDING_WORK_H_
#define SWITCHYARD_TESTING_BRIDGE_PENDING_WORK_H_

#include <windows.h>

#include "loader/abi/opencl.h"
#include "loader/base/vector.h"

namespace switchyard::bridge {

// Host events, each of which follows all the commands that one queue had at some moment.
class Markers {
 public:
  Markers() = default;
  Markers(Markers&&) = default;
  ~Markers();

  // These two wait for the commands if they cannot keep a marker.
  void AddFor(cl_command_queue host_queue);
  void AddCopiesOf(const Markers& others);

  // Drops the markers that have been reached. True if none is left.
  bool DropReached();

 private:
  // Takes over one reference to the marker.
  void Keep(cl_event marker);

  Vector<cl_event> events_;
};

// The host's queues in one context. Any thread may use it.
class ContextQueues {
 public:
  bool Add(cl_command_queue host_queue);
  void Remove(cl_command_queue host_queue);

  // From now on, commands also count after their queue has been removed. That costs a marker for
  // each queue, which a context with no destructor callback is spared.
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
