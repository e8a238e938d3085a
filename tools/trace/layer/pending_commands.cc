// Polls the cl_events of a queue's pending commands. For each finished command it reads the
// profiling times, writes a trace event, and releases the cl_event.

#include "tools/trace/layer/pending_commands.h"

#include "loader/os/process.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {
namespace {

constexpr uint32_t kPolling = 1;
constexpr size_t kLongList = 32;

constexpr uint32_t BitOf(CollectMode mode) { return static_cast<uint32_t>(mode); }

// How many unfinished commands one poll may look at. The bound keeps a long list from making
// each call slow.
size_t PollLimit(uint32_t requests, bool is_in_order) {
  if (is_in_order) return 1;
  return (requests & BitOf(CollectMode::kAfterWait)) != 0 ? 2 * kLongList : 2;
}

// An event that the driver no longer knows counts as finished, and has no times.
cl_int StatusOf(const Command& command, uint32_t requests) {
  if (command.shared.callbacks > 0 && (requests & BitOf(CollectMode::kAfterWait)) == 0)
    return CL_QUEUED;
  return Ask<cl_int>(below.clGetEventInfo, command.event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

// Polls until the command is complete or `deadline` has passed. Rusticl marks the commands of a
// batch as complete from the last to the first, so a wait for the last command can return before
// the others are marked. The deadline is needed because one of the program's callbacks may block
// the driver until this thread continues.
cl_int StatusOnceSettled(const Command& command, uint32_t requests, uint64_t deadline) {
  cl_int status = StatusOf(command, requests);
  while (status > CL_COMPLETE && command.shared.callbacks == 0 && os::Nanoseconds() < deadline) {
    os::SleepBriefly();
    status = StatusOf(command, requests);
  }
  return status;
}

// Returns false if the driver gives no start time or no end time.
bool ReadTimes(cl_event event, DeviceTimes& times) {
  const auto read = [&](cl_profiling_info name, uint64_t& time) {
    return below.clGetEventProfilingInfo(event, name, sizeof(time), &time, nullptr) == CL_SUCCESS;
  };
  if (!read(CL_PROFILING_COMMAND_START, times.start) || !read(CL_PROFILING_COMMAND_END, times.end))
    return false;
  read(CL_PROFILING_COMMAND_QUEUED, times.queued);
  if (times.queued == 0 || times.queued > times.start) times.queued = times.start;
  return true;
}

// Some drivers return small constants instead of times. A real clock is past its first microsecond.
bool AreRealTimes(const DeviceTimes& times) {
  constexpr uint64_t kMicrosecond = 1000;
  return times.start != 0 && times.start <= times.end && times.end >= kMicrosecond;
}

void Free(Command* command) {
  if (command->shared.key != 0) RemoveHeldEvent(command->shared);
  below.clReleaseEvent(command->event);
  command->~Command();
  Release(command);
}

}  // namespace

void PendingCommands::Reset(uint32_t queue, bool is_in_order, uint32_t device,
                            std::string_view device_name) {
  queue_ = queue;
  is_in_order_ = is_in_order;
  device_ = device;
  device_name_.Assign(Head(device_name, 127));
  named_tracks_ = 0;
  timeline_ = {};
}

void PendingCommands::Add(Command* command) {
  ++count_;
  command->next = newly_added_;
  while (!newly_added_.compare_exchange_weak(command->next, command)) continue;
}

void PendingCommands::Collect(CollectMode mode) {
  if (count_ <= (mode == CollectMode::kIfLongList ? kLongList : 0) || IsInCallback()) return;
  if ((poll_state_.fetch_or(kPolling | BitOf(mode)) & kPolling) != 0) return;
  const os::ErrnoAndCancelGuard guard;
  Poll(poll_state_.exchange(kPolling));
  for (uint32_t expected = kPolling; !poll_state_.compare_exchange_strong(expected, 0);
       expected = kPolling)
    Poll(poll_state_.exchange(kPolling));
}

void PendingCommands::AppendNewlyAdded() {
  Command* oldest_first = nullptr;
  for (Command* command = newly_added_.exchange(nullptr); command != nullptr;) {
    Command* older = command->next;
    command->next = oldest_first;
    oldest_first = command;
    command = older;
  }
  while (oldest_first != nullptr) Append(std::exchange(oldest_first, oldest_first->next));
}

void PendingCommands::Append(Command* command) {
  command->next = nullptr;
  if (first_ == nullptr) {
    first_ = command;
  } else {
    last_->next = command;
  }
  last_ = command;
  ++listed_;
}

Command* PendingCommands::TakeFirst() {
  --listed_;
  return std::exchange(first_, first_->next);
}

void PendingCommands::Poll(uint32_t requests) {
  AppendNewlyAdded();
  const bool releases_all = (requests & BitOf(CollectMode::kReleaseAll)) != 0;
  size_t limit = listed_ != 0 ? PollLimit(requests, is_in_order_) : 0;
  constexpr uint64_t kSettlingNanoseconds = 200'000'000;
  const bool all_have_run =
      releases_all && is_in_order_ && listed_ > 1 && StatusOf(*last_, requests) == CL_COMPLETE;
  const uint64_t deadline = all_have_run ? os::Nanoseconds() + kSettlingNanoseconds : 0;
  for (size_t left = listed_; left != 0 && limit != 0; --left) {
    const cl_int status = StatusOnceSettled(*first_, requests, deadline);
    if (status > CL_COMPLETE && !releases_all) {
      --limit;
      // In an out-of-order queue, later commands may finish first. Moving this command to the back
      // lets the later commands be checked before it.
      if (!is_in_order_) Append(TakeFirst());
      continue;
    }
    Command* command = TakeFirst();
    if (status <= CL_COMPLETE) Record(*command, status);
    Free(command);
    --count_;
  }
}

void PendingCommands::Record(Command& command, cl_int status) {
  DeviceTimes times = {};
  if (status == CL_COMPLETE && !ReadTimes(command.event, times)) return;
  CommandTimesEvent& trace_event = command.trace_event;
  const uint32_t thread = os::SystemThreadId();
  const uint64_t now = os::Nanoseconds();
  trace_event.queue = queue_;
  trace_event.device = device_;
  trace_event.kernel = command.kernel;
  trace_event.error = status;
  trace_event.lacks_times = status == CL_COMPLETE && !AreRealTimes(times);
  trace_event.start = now;
  if (AreRealTimes(times)) {
    const Placement placement =
        timeline_.Place(times, {trace_event.call_began, command.call_ended, now});
    trace_event.track = placement.track;
    trace_event.start = placement.start;
    trace_event.duration = times.end - times.start;
    trace_event.wait = times.start - times.queued;
  }
  // The timeline starts using tracks in ascending order, so a new track has the next number.
  if (trace_event.track == named_tracks_) {
    TrackEvent track = {queue_, named_tracks_++, device_, device_name_.view()};
    WriteTraceEvent(thread, now, track);
  }
  WriteTraceEvent(thread, now, trace_event);
}

}  // namespace switchyard::trace
