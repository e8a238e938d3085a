// There is no thread-local storage here, and no handler for fork or for a thread's end: each would
// outlive the library when it is unloaded. A thread finds its lane by its number. A thread with
// none, which is how a forked child looks too, takes over that of a thread that is gone.

#include "tools/trace/intercept/recorder.h"

#include <atomic>

#include "loader/base/compiler.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/environment.h"

namespace switchyard::trace {

// Two cache lines, as some processors fetch them in pairs.
struct alignas(128) Lane {
  std::atomic<uint32_t> holder = 0;  // The thread that is writing now, or 0.
  TraceEventWriter writer;
};

namespace {

constexpr uint32_t kMostLanes = 256;
constexpr uint64_t kLongestWait = 2'000'000'000;

// The thread that uses each lane, or 0 past the last in use. Every thread reads these, so they
// are kept apart from what changes with each record.
constinit std::atomic<uint32_t> owners[kMostLanes] = {};
constinit Lane lanes[kMostLanes];

constinit EventFileDestination destination;
constinit os::Mapping counters_mapping;
constinit std::atomic<MappedCounters*> shared_counters = nullptr;
constinit std::atomic<uint64_t> untallied_losses = 0;
constinit std::atomic<uint32_t> only_thread = 0;

bool TryToHold(Lane& lane, uint32_t expected_holder, uint32_t thread) {
  return lane.holder.compare_exchange_strong(expected_holder, thread, std::memory_order_acquire);
}

// What a thread left half written does not count, since it was never committed.
bool TryToHoldOrInherit(Lane& lane, uint32_t thread) {
  const uint32_t holder = lane.holder.load();
  return (holder == 0 || !os::IsThreadAlive(holder)) && TryToHold(lane, holder, thread);
}

void LetGo(Lane& lane) { lane.holder.store(0, std::memory_order_release); }

// Calls `attempt` until it is true, or for long enough that it never will be.
template <typename Attempt>
bool KeepTrying(Attempt attempt) {
  const uint64_t began = os::Nanoseconds();
  while (!attempt()) {
    if (os::Nanoseconds() - began > kLongestWait) return false;
    os::SleepBriefly();
  }
  return true;
}

Lane* Own(uint32_t index, uint32_t thread) {
  lanes[index].writer.BelongTo(os::ProcessId());
  owners[index].store(thread);
  return &lanes[index];
}

Lane* AdoptUnusedLane(uint32_t thread) {
  for (uint32_t index = 0; index < kMostLanes; ++index) {
    const uint32_t owner = owners[index].load();
    if (owner != 0 && os::IsThreadAlive(owner)) continue;
    if (!TryToHoldOrInherit(lanes[index], thread)) continue;
    if (owners[index].load() == owner) return Own(index, thread);
    LetGo(lanes[index]);
  }
  return nullptr;
}

// With more threads than lanes, they take turns.
Lane* AdoptIdleLane(uint32_t thread) {
  for (uint32_t step = 0; step < kMostLanes; ++step) {
    const uint32_t index = (thread + step) % kMostLanes;
    if (TryToHoldOrInherit(lanes[index], thread)) return Own(index, thread);
  }
  return nullptr;
}

SWITCHYARD_COLD Lane* AdoptLane(uint32_t thread) {
  const os::ErrnoAndCancelGuard guard;
  Lane* lane = AdoptUnusedLane(thread);
  if (lane == nullptr) KeepTrying([&] { return (lane = AdoptIdleLane(thread)) != nullptr; });
  return lane;
}

// A signal handler may find its thread's lane held by what it interrupted, and then gets another.
Lane* HoldOwnLane(uint32_t thread) {
  for (uint32_t index = 0; index < kMostLanes; ++index) {
    const uint32_t owner = owners[index].load(std::memory_order_relaxed);
    if (owner == 0) break;
    if (owner == thread && TryToHold(lanes[index], 0, thread)) return &lanes[index];
  }
  return AdoptLane(thread);
}

void CountUntalliedLoss() {
  if (untallied_losses++ == 0)
    Complain(destination.folder.view(), "cannot be written, so calls are lost");
}

bool IsDropped(uint32_t thread) {
  const uint32_t only = only_thread.load();
  return only != 0 && only != thread;
}

SWITCHYARD_COLD bool MakeRoom(Lane& lane, uint32_t thread) {
  const os::ErrnoAndCancelGuard guard;
  return !IsDropped(thread) && lane.writer.MakeRoom(destination);
}

// The caller holds a lane, so CloseEventFiles waits for it before the tally goes.
SWITCHYARD_COLD bool MakeRoomOrCountLoss(Lane& lane, uint32_t thread) {
  if (MakeRoom(lane, thread)) return true;
  if (IsDropped(thread)) return false;
  if (MappedCounters* counters = shared_counters.load()) {
    ++counters->lost_trace_events;
  } else {
    CountUntalliedLoss();
  }
  return false;
}

// Such as "render", or "python3 train.py".
Text NameOfProcess() {
  Text name(os::FileNameOf(os::ProgramPath()));
  if (const Text script = os::ScriptPath(); !script.empty())
    name.AppendFormat(" {}", {os::FileNameOf(script)});
  return name;
}

void SetDestination(std::string_view folder, bool makes_folder) {
  destination.folder.Assign(folder);
  destination.makes_folder = makes_folder;
  destination.process_name.Assign(Head(NameOfProcess(), sizeof(FileHeader::process_name) - 1));
  only_thread = 0;
}

}  // namespace

void StartRecording(const os::Path& folder) {
  SetDestination(folder.view(), /*makes_folder=*/true);
}

bool StartRecordingForDoctor(std::string_view folder) {
  const os::File file(os::PathIn(folder, kCountersName).c_str(), os::File::Mode::kUpdate);
  if (file.Size() == sizeof(SharedCounters)) counters_mapping = file.Map(sizeof(SharedCounters));
  if (counters_mapping.address == nullptr) {
    Complain(folder, "is out of reach, so cldoctor will not hear from this process");
    return false;
  }
  shared_counters = reinterpret_cast<MappedCounters*>(counters_mapping.address);
  ++shared_counters.load()->layers_started;
  SetDestination(folder, /*makes_folder=*/false);
  return true;
}

void ReportSecondLoader() {
  if (MappedCounters* counters = shared_counters.load()) {
    ++counters->loaders_refused;
  } else {
    Complain("this process", "has a second OpenCL loader, whose calls do not pass the layer");
  }
}

uint64_t CloseEventFiles() {
  const uint32_t thread = os::SystemThreadId();
  const uint32_t process = os::ProcessId();
  shared_counters = nullptr;
  for (Lane& lane : lanes) {
    // If this thread holds it, a signal handler has called exit, and will not return.
    if (!KeepTrying([&] { return lane.holder == thread || TryToHoldOrInherit(lane, thread); }))
      continue;
    lane.writer.BelongTo(process);
    lane.writer.Close();
    LetGo(lane);
  }
  os::Unmap(counters_mapping);
  return untallied_losses.exchange(0);
}

void RecordOnly(uint32_t thread) { only_thread = thread; }

uint32_t RecordingProcess(uint32_t thread) {
  Lane* lane = HoldOwnLane(thread);
  if (lane == nullptr) return os::ProcessId();
  const uint32_t process = lane->writer.process();
  LetGo(*lane);
  return process;
}

Reservation::Reservation(Lane* held, uint32_t thread, size_t size)
    : thread_(thread), lane_(held != nullptr ? held : HoldOwnLane(thread)) {
  if (lane_ == nullptr) {
    CountUntalliedLoss();
    return;
  }
  room_ = lane_->writer.Room(size);
  if (room_ == nullptr && MakeRoomOrCountLoss(*lane_, thread)) room_ = lane_->writer.Room(size);
}

Reservation::~Reservation() {
  if (lane_ != nullptr) LetGo(*lane_);
}

void Reservation::Commit(size_t size) const { lane_->writer.Commit(size); }

bool OpenCall::HoldPlace() {
  lane_ = HoldOwnLane(thread_);
  if (lane_ == nullptr) return false;
  if (lane_->writer.has_file() || MakeRoom(*lane_, thread_))
    place_ = lane_->writer.RoomForOpenCall();
  generation_ = lane_->writer.generation();
  if (place_ == nullptr) LetGoOfLane();
  return place_ != nullptr;
}

void OpenCall::LetGoOfLane() const { LetGo(*lane_); }

Lane* OpenCall::CloseAndKeepLane(Progress progress) const {
  if (place_ == nullptr) return nullptr;
  if (!TryToHold(*lane_, 0, thread_)) {
    const os::ErrnoAndCancelGuard guard;
    if (!KeepTrying([&] { return TryToHoldOrInherit(*lane_, thread_); })) return nullptr;
  }
  // The file may have been closed since, as the process began to exit.
  if (lane_->writer.generation() == generation_) {
    TraceEventWriter::CloseOpenCall(place_);
    if (progress == Progress::kMade) lane_->writer.NoteProgress();
  }
  return lane_;
}

void OpenCall::Close(Progress progress) const {
  if (CloseAndKeepLane(progress) != nullptr) LetGoOfLane();
}

}  // namespace switchyard::trace
