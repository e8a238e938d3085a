#include "testing/bridge/pending_work.h"

#include <algorithm>

#include "testing/bridge/lock.h"
#include "testing/bridge/wine.h"

namespace switchyard::bridge {

cl_int StatusOf(cl_event host_event) {
  cl_int status = CL_QUEUED;
  const cl_int error = Wine().clGetEventInfo(host_event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                             sizeof(status), &status, nullptr);
  return error != CL_SUCCESS ? error : status;
}

Markers::~Markers() {
  for (cl_event marker : events_) Wine().clReleaseEvent(marker);
}

void Markers::Keep(cl_event marker) {
  if (events_.Append(marker) != nullptr) return;
  Wine().clWaitForEvents(1, &marker);
  Wine().clReleaseEvent(marker);
}

void Markers::AddFor(cl_command_queue host_queue) {
  cl_event marker = nullptr;
  if (Wine().clEnqueueMarker(host_queue, &marker) != CL_SUCCESS) {
    Wine().clFinish(host_queue);
    return;
  }
  Wine().clFlush(host_queue);
  Keep(marker);
}

void Markers::AddCopiesOf(const Markers& others) {
  for (cl_event marker : others.events_) {
    Wine().clRetainEvent(marker);
    Keep(marker);
  }
}

bool Markers::DropReached() {
  for (size_t index = events_.size(); index-- != 0;) {
    if (StatusOf(events_[index]) > CL_COMPLETE) continue;
    Wine().clReleaseEvent(events_[index]);
    events_.Remove(index);
  }
  return events_.empty();
}

bool ContextQueues::Add(cl_command_queue host_queue) {
  const ScopedLock locked(lock_);
  return queues_.Append(host_queue) != nullptr;
}

void ContextQueues::Remove(cl_command_queue host_queue) {
  const ScopedLock locked(lock_);
  const cl_command_queue* place = std::ranges::find(queues_, host_queue);
  if (place == queues_.end()) return;
  queues_.Remove(place - queues_.begin());
  if (!tracks_removed_queues_) return;
  of_removed_queues_.DropReached();
  of_removed_queues_.AddFor(host_queue);
}

void ContextQueues::TrackRemovedQueues() {
  const ScopedLock locked(lock_);
  tracks_removed_queues_ = true;
}

void ContextQueues::MarkPendingWork(Markers& markers) {
  const ScopedLock locked(lock_);
  markers.AddCopiesOf(of_removed_queues_);
  for (cl_command_queue queue : queues_) markers.AddFor(queue);
}

}  // namespace switchyard::bridge
