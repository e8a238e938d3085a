// Keeps the pool of event file writers, and assigns a writer to each thread that records.
//
// This file uses no thread-local storage, and no handler for fork or for thread exit, because each
// of those would outlive the library when it is unloaded. A thread finds its writer by its thread
// id. A thread that has no writer, such as the thread of a forked child, takes an unused writer or
// the writer of a thread that no longer exists.

#include "tools/trace/intercept/recorder.h"

#include <atomic>

#include "loader/base/compiler.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/environment.h"

namespace switchyard::trace {

// One writer of the pool, with its lock. It is aligned to two cache lines, because some processors
// fetch cache lines in pairs.
struct alignas(128) PooledWriter {
  std::atomic<uint32_t> holder = 0;  // The thread that is writing now, or 0.
  TraceEventWriter writer;
};

namespace {

constexpr uint32_t kPoolSize = 256;
constexpr uint64_t kTimeoutNanoseconds = 2'000'000'000;

// The thread to which each writer is assigned, or 0 after the last writer in use. Every thread
// reads this array, so it is separate from the data that changes with each trace event.
constinit std::atomic<uint32_t> owners[kPoolSize] = {};
constinit PooledWriter pool[kPoolSize];

constinit EventFileDestination destination;
constinit os::Mapping counters_mapping;
constinit std::atomic<MappedCounters*> shared_counters = nullptr;
// The number of lost events that could not be counted in `shared_counters`.
constinit std::atomic<uint64_t> unshared_losses = 0;
constinit std::atomic<uint32_t> only_thread = 0;

bool TryLock(PooledWriter& pooled, uint32_t expected_holder, uint32_t thread) {
  return pooled.holder.compare_exchange_strong(expected_holder, thread, std::memory_order_acquire);
}

// Locks the writer if it is free, or if its holder no longer exists. An event that the old holder
// left half written is ignored, because it was never committed.
bool TryLockOrTakeOver(PooledWriter& pooled, uint32_t thread) {
  const uint32_t holder = pooled.holder.load();
  return (holder == 0 || !os::IsThreadAlive(holder)) && TryLock(pooled, holder, thread);
}

void Unlock(PooledWriter& pooled) { pooled.holder.store(0, std::memory_order_release); }

// Calls `attempt` until it returns true. Returns false if that takes longer than the timeout.
template <typename Attempt>
bool RetryUntilTimeout(Attempt attempt) {
  const uint64_t began = os::Nanoseconds();
  while (!attempt()) {
    if (os::Nanoseconds() - began > kTimeoutNanoseconds) return false;
    os::SleepBriefly();
  }
  return true;
}

PooledWriter* AssignToThread(uint32_t index, uint32_t thread) {
  pool[index].writer.SetProcess(os::ProcessId());
  owners[index].store(thread);
  return &pool[index];
}

PooledWriter* AssignUnusedWriter(uint32_t thread) {
  for (uint32_t index = 0; index < kPoolSize; ++index) {
    const uint32_t owner = owners[index].load();
    if (owner != 0 && os::IsThreadAlive(owner)) continue;
    if (!TryLockOrTakeOver(pool[index], thread)) continue;
    if (owners[index].load() == owner) return AssignToThread(index, thread);
    Unlock(pool[index]);
  }
  return nullptr;
}

// When there are more threads than writers, a thread takes any writer that is not locked.
PooledWriter* AssignIdleWriter(uint32_t thread) {
  for (uint32_t step = 0; step < kPoolSize; ++step) {
    const uint32_t index = (thread + step) % kPoolSize;
    if (TryLockOrTakeOver(pool[index], thread)) return AssignToThread(index, thread);
  }
  return nullptr;
}

SWITCHYARD_COLD PooledWriter* AssignWriter(uint32_t thread) {
  const os::ErrnoAndCancelGuard guard;
  PooledWriter* pooled = AssignUnusedWriter(thread);
  if (pooled == nullptr)
    RetryUntilTimeout([&] { return (pooled = AssignIdleWriter(thread)) != nullptr; });
  return pooled;
}

// Locks and returns the thread's writer. A signal handler may find that the interrupted code has
// that writer locked. The handler then gets another writer.
PooledWriter* LockOwnWriter(uint32_t thread) {
  for (uint32_t index = 0; index < kPoolSize; ++index) {
    const uint32_t owner = owners[index].load(std::memory_order_relaxed);
    if (owner == 0) break;
    if (owner == thread && TryLock(pool[index], 0, thread)) return &pool[index];
  }
  return AssignWriter(thread);
}

void CountUnsharedLoss() {
  if (unshared_losses++ == 0)
    Complain(destination.folder.view(), "cannot be written, so calls are lost");
}

bool IsDropped(uint32_t thread) {
  const uint32_t only = only_thread.load();
  return only != 0 && only != thread;
}

SWITCHYARD_COLD bool MakeRoom(PooledWriter& pooled, uint32_t thread) {
  const os::ErrnoAndCancelGuard guard;
  return !IsDropped(thread) && pooled.writer.MakeRoom(destination);
}

// The caller has a writer locked. CloseEventFiles waits for that lock before it unmaps the shared
// counters, so the counters are safe to use here.
SWITCHYARD_COLD bool MakeRoomOrCountLoss(PooledWriter& pooled, uint32_t thread) {
  if (MakeRoom(pooled, thread)) return true;
  if (IsDropped(thread)) return false;
  if (MappedCounters* counters = shared_counters.load()) {
    ++counters->lost_trace_events;
  } else {
    CountUnsharedLoss();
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
    Complain(folder, "cannot be used, so cldoctor will get no events from this process");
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
    Complain("this process", "has a second OpenCL loader, whose calls bypass the layer");
  }
}

uint64_t CloseEventFiles() {
  const uint32_t thread = os::SystemThreadId();
  const uint32_t process = os::ProcessId();
  shared_counters = nullptr;
  for (PooledWriter& pooled : pool) {
    // If this thread holds the lock, then a signal handler has called exit, and the interrupted
    // code will never resume.
    if (!RetryUntilTimeout(
            [&] { return pooled.holder == thread || TryLockOrTakeOver(pooled, thread); }))
      continue;
    pooled.writer.SetProcess(process);
    pooled.writer.Close();
    Unlock(pooled);
  }
  os::Unmap(counters_mapping);
  return unshared_losses.exchange(0);
}

void RecordOnly(uint32_t thread) { only_thread = thread; }

uint32_t RecordingProcess(uint32_t thread) {
  PooledWriter* pooled = LockOwnWriter(thread);
  if (pooled == nullptr) return os::ProcessId();
  const uint32_t process = pooled->writer.process();
  Unlock(*pooled);
  return process;
}

Reservation::Reservation(PooledWriter* held, uint32_t thread, size_t size)
    : thread_(thread), pooled_(held != nullptr ? held : LockOwnWriter(thread)) {
  if (pooled_ == nullptr) {
    CountUnsharedLoss();
    return;
  }
  room_ = pooled_->writer.Room(size);
  if (room_ == nullptr && MakeRoomOrCountLoss(*pooled_, thread)) room_ = pooled_->writer.Room(size);
}

Reservation::~Reservation() {
  if (pooled_ != nullptr) Unlock(*pooled_);
}

void Reservation::Commit(size_t size) const { pooled_->writer.Commit(size); }

bool OpenCall::LockAndReserveEntry() {
  pooled_ = LockOwnWriter(thread_);
  if (pooled_ == nullptr) return false;
  if (pooled_->writer.has_file() || MakeRoom(*pooled_, thread_))
    entry_ = pooled_->writer.RoomForOpenCall();
  generation_ = pooled_->writer.generation();
  if (entry_ == nullptr) UnlockWriter();
  return entry_ != nullptr;
}

void OpenCall::UnlockWriter() const { Unlock(*pooled_); }

PooledWriter* OpenCall::CloseAndKeepLocked(Progress progress) const {
  if (entry_ == nullptr) return nullptr;
  if (!TryLock(*pooled_, 0, thread_)) {
    const os::ErrnoAndCancelGuard guard;
    if (!RetryUntilTimeout([&] { return TryLockOrTakeOver(*pooled_, thread_); })) return nullptr;
  }
  // The file may have been closed during the call, if the process has begun to exit.
  if (pooled_->writer.generation() == generation_) {
    TraceEventWriter::CloseOpenCall(entry_);
    if (progress == Progress::kMade) pooled_->writer.NoteProgress();
  }
  return pooled_;
}

void OpenCall::Close(Progress progress) const {
  if (CloseAndKeepLocked(progress) != nullptr) UnlockWriter();
}

}  // namespace switchyard::trace
