#include "testing/fake_driver/commands.h"

#include "testing/fake_driver/call.h"
#include "testing/fake_driver/lock.h"

namespace switchyard::fake {
namespace {

// Simulated durations, in nanoseconds. A transfer takes one nanosecond for each byte.
constexpr cl_ulong kLaunchDelay = 500;
constexpr cl_ulong kTimePerWorkItem = 1000;

// The device clock starts far from any host clock, so that a program which mixes the two gets
// obviously wrong results.
cl_ulong device_clock = 7'000'000'000'000'000;

// The unfinished commands of all queues, oldest first. A command waits only for older commands and
// for user events, so one pass in this order runs all that can run.
constinit Immortal<Vector<Ref<Event>>> unfinished;

bool IsReady(const Event& event) {
  return event.status == CL_SUBMITTED &&
         std::ranges::all_of(event.predecessors,
                             [](const Ref<Event>& other) { return other->IsFinished(); });
}

void Run(Event& event) {
  for (size_t index = 0; index < event.predecessors.size(); ++index) {
    const Event& other = *event.predecessors[index];
    event.start = std::max(event.start, other.end);
    if (index < event.wait_list_size && other.status != CL_COMPLETE)
      event.final_status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }
  event.end = event.start;
  Command& command = event.command;
  if (event.final_status == CL_COMPLETE) {
    command.transfer.Run();
    if (command.on_run != nullptr) Schedule(std::exchange(command.on_run, nullptr), &event);
    event.end += command.transfer.Size() + command.work_items * kTimePerWorkItem;
  }
  device_clock = std::max(device_clock, event.end);
  Queue& queue = *event.queue;
  if (queue.barrier == &event) {
    queue.barrier = nullptr;
    queue.barrier_end = event.end;
  }
  SetStatus(event, event.final_status);
  event.predecessors = {};
  for (Ref<_cl_mem>& memory : event.memory) memory = {};
}

cl_int CheckWaitList(const Queue& queue, const Events& events) {
  if ((events.count == 0) != (events.wait_list == nullptr)) return CL_INVALID_EVENT_WAIT_LIST;
  for (cl_event event : std::span(events.wait_list, events.count)) {
    if (cl_int error = CheckIn(queue.context, event))
      return error == CL_INVALID_EVENT ? CL_INVALID_EVENT_WAIT_LIST : error;
  }
  return CL_SUCCESS;
}

bool IsInOrder(const Queue& queue) {
  return (queue.bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

// False if memory ran out.
bool AddPredecessors(Event& event, const Events& events) {
  const auto add = [&](Event* other) { return event.predecessors.Append(Ref(other)) != nullptr; };
  if (!std::ranges::all_of(std::span(events.wait_list, events.count), add)) return false;
  event.wait_list_size = events.count;
  const Queue& queue = *event.queue;
  const cl_command_type type = event.command.type;
  const bool follows_all = !IsInOrder(queue) && events.count == 0 &&
                           (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER);
  if (!follows_all) return queue.barrier == nullptr || add(queue.barrier);
  return std::ranges::all_of(unfinished.value, [&](const Ref<Event>& other) {
    return other->queue.get() != &queue || add(other.get());
  });
}

template <typename Condition>
void WaitUntil(Condition holds) {
  Flush();
  while (!holds()) {
    // A callback may be what completes a user event.
    if (!RunDueCallbacks()) SleepUnlocked();
    Flush();
  }
}

}  // namespace

Event::~Event() {
  std::free(command.on_run);
  while (callbacks != nullptr) std::free(std::exchange(callbacks, callbacks->next));
}

cl_int Enqueue(cl_command_queue queue, const Command& command, const Events& events) {
  if (cl_int error = CheckWaitList(*queue, events)) return error;
  const Ref<_cl_event> event = CreateIn<_cl_event>(queue->context.get());
  if (!event) return CL_OUT_OF_HOST_MEMORY;
  event->queue = Ref(queue);
  event->command.type = command.type;
  if (!AddPredecessors(*event, events) || !unfinished.value.Append(Ref<Event>(event.get())))
    return CL_OUT_OF_HOST_MEMORY;

  event->command = command;
  for (const int index : {0, 1}) event->memory[index] = Ref(command.memory[index]);
  const Failure* failure = FindFailure(Failure::Stage::kCommand);
  event->final_status = failure != nullptr ? failure->error : CL_COMPLETE;
  event->status = description.defers_commands ? CL_QUEUED : CL_SUBMITTED;
  event->is_profiled = (queue->bits & CL_QUEUE_PROFILING_ENABLE) != 0;
  event->queued = ReadDeviceClock();
  event->start = std::max(event->queued + kLaunchDelay, queue->barrier_end);
  if (IsInOrder(*queue) || command.type == CL_COMMAND_BARRIER) queue->barrier = event.get();
  if (IsReady(*event)) {
    Run(*event);
    unfinished.value.RemoveLast();
  }

  if (command.blocks) {
    WaitFor(*event);
    if (event->status != CL_COMPLETE) return event->status;
  }
  if (events.event_ret != nullptr) *events.event_ret = event.Share();
  return CL_SUCCESS;
}

void Flush() {
  for (const Ref<Event>& event : unfinished.value) {
    if (event->status == CL_QUEUED) SetStatus(*event, CL_SUBMITTED);
  }
  RunReadyCommands();
}

void RunReadyCommands() {
  Vector<Ref<Event>>& events = unfinished.value;
  size_t kept = 0;
  for (Ref<Event>& event : events) {
    if (IsReady(*event)) {
      Run(*event);
    } else {
      std::swap(events[kept++], event);
    }
  }
  while (events.size() > kept) events.RemoveLast();
}

void SetStatus(Event& event, cl_int status) {
  event.status = status;
  for (const cl_int reached : {CL_SUBMITTED, CL_RUNNING, CL_COMPLETE}) {
    for (Callback** link = &event.callbacks; status <= reached && *link != nullptr;) {
      Callback* callback = *link;
      if (callback->status != reached) {
        link = &callback->next;
        continue;
      }
      *link = callback->next;
      if (status < CL_COMPLETE) callback->status = status;
      Schedule(callback, &event);
    }
  }
  if (event.IsFinished()) WakeAll();
}

void WaitFor(const Event& event) {
  WaitUntil([&] { return event.IsFinished(); });
}

void WaitFor(const Queue& queue) {
  // Commands that other threads or callbacks add meanwhile do not prolong the wait.
  const cl_ulong now = device_clock;
  WaitUntil([&] {
    return std::ranges::none_of(unfinished.value, [&](const Ref<Event>& event) {
      return event->queue.get() == &queue && event->queued <= now;
    });
  });
}

cl_ulong ReadDeviceClock() { return ++device_clock; }

}  // namespace switchyard::fake
