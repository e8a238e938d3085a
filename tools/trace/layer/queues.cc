// Keeps the program's queues in a fixed-size table that needs no lock, and numbers the queues and
// their devices for the trace.

#include "tools/trace/layer/queues.h"

#include "loader/os/threads.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {
namespace {

constexpr size_t kMostQueues = 1024;

// The values in `handles` for an entry that has no queue.
constexpr uintptr_t kFree = 0;
constexpr uintptr_t kReserved = 1;

// Every enqueue searches `handles`, so the handles are stored apart from the queues' other data.
constinit std::atomic<uintptr_t> handles[kMostQueues] = {};
constinit Queue queues[kMostQueues];
constinit std::atomic<size_t> entries_used = 0;
constinit std::atomic<uint32_t> queues_made = 0;

// Devices of one model have the same name, so the trace numbers them. Returns zero if there are too
// many devices.
uint32_t NumberOf(cl_device_id device) {
  constexpr uint32_t kMostDevices = 256;
  static constinit std::atomic<cl_device_id> devices[kMostDevices] = {};
  for (uint32_t index = 0; device != nullptr && index < kMostDevices; ++index) {
    cl_device_id known = nullptr;
    if (devices[index].compare_exchange_strong(known, device) || known == device) return index + 1;
  }
  return 0;
}

bool TryToReserve(size_t index, uintptr_t expected) {
  if (!queues[index].pending.empty() ||
      !handles[index].compare_exchange_strong(expected, kReserved))
    return false;
  size_t used = entries_used;
  while (used <= index && !entries_used.compare_exchange_weak(used, index + 1)) continue;
  queues[index].hides_profiling = false;
  return true;
}

// Frees any entry for `handle`. A new queue may have the same address as a released queue.
void Forget(uintptr_t handle) {
  for (size_t index = 0; index < entries_used; ++index) {
    uintptr_t expected = handle;
    if (handles[index] == handle) handles[index].compare_exchange_strong(expected, kFree);
  }
}

template <typename Visit>
void ForEachBusyQueue(Visit visit) {
  const size_t count = entries_used;
  for (size_t index = 0; index < count; ++index) {
    Queue& queue = queues[index];
    if (!queue.pending.empty() && queue.process == RecordingProcess(os::SystemThreadId()))
      visit(queue);
  }
}

}  // namespace

Queue* ReserveQueue() {
  for (size_t index = 0; index < kMostQueues; ++index) {
    if (handles[index] == kFree && TryToReserve(index, kFree)) return &queues[index];
  }
  // Reuse the entry of a released queue. The search starts at a rotating index, so that the most
  // recently released queues tend to keep their entries.
  const size_t first = queues_made;
  for (size_t step = 0; step < kMostQueues; ++step) {
    const size_t index = (first + step) % kMostQueues;
    const uintptr_t handle = handles[index];
    if (handle != kReserved && queues[index].references <= 0 && TryToReserve(index, handle))
      return &queues[index];
  }
  return nullptr;
}

void AddQueue(Queue* queue, cl_command_queue handle) {
  const auto address = reinterpret_cast<uintptr_t>(handle);
  if (handle != nullptr) Forget(address);
  if (queue == nullptr) return;
  if (handle != nullptr) {
    const os::ErrnoAndCancelGuard guard;
    const auto properties =
        Ask<cl_command_queue_properties>(below.clGetCommandQueueInfo, handle, CL_QUEUE_PROPERTIES);
    auto* device = Ask<cl_device_id>(below.clGetCommandQueueInfo, handle, CL_QUEUE_DEVICE);
    queue->references = 1;
    queue->process = RecordingProcess(os::SystemThreadId());
    queue->has_profiling = (properties & CL_QUEUE_PROFILING_ENABLE) != 0;
    queue->pending.Reset(
        ++queues_made, (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0, NumberOf(device),
        device != nullptr ? AskText(below.clGetDeviceInfo, device, CL_DEVICE_NAME) : Text());
  }
  handles[queue - queues] = address;
}

Queue* FindQueue(cl_command_queue handle) {
  const auto address = reinterpret_cast<uintptr_t>(handle);
  const size_t count = address > kReserved ? entries_used.load() : 0;
  for (size_t index = 0; index < count; ++index) {
    if (handles[index] == address) return &queues[index];
  }
  return nullptr;
}

Queue* QueueOf(cl_event event) {
  if (event == nullptr) return nullptr;
  if (const WrappedCallback* callback = CurrentCallback();
      callback != nullptr && callback->object == event)
    return static_cast<Queue*>(callback->context);
  const os::ErrnoAndCancelGuard guard;
  return FindQueue(Ask<cl_command_queue>(below.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE));
}

void CollectFromEveryQueue(CollectMode mode) {
  ForEachBusyQueue([&](Queue& queue) { queue.pending.Collect(mode); });
}

void ForgetReleasedQueues() {
  ForEachBusyQueue([](Queue& queue) {
    if (queue.references <= 0) queue.pending.Collect(CollectMode::kReleaseAll);
  });
}

}  // namespace switchyard::trace
