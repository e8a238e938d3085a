// This file implements the start-up lock with atomic variables. Waiting for the lock is rare, so a
// waiting thread polls, and the loader needs no thread library.

#include "loader/steps/start_lock.h"

#include <cstdint>

#include "loader/base/compiler.h"
#include "loader/os/interruption.h"
#include "loader/os/process.h"

namespace switchyard {
namespace {

constinit uint32_t holding_process = 0;  // Zero while the lock is free.
constinit uintptr_t holding_thread = 0;

// A serial number for the work that is running under the lock. It is zero between the moment when a
// thread takes the lock and the moment when the thread's work begins.
constinit uint32_t current_run = 0;

// Only the thread that holds the lock uses these.
constinit uint32_t runs_so_far = 0;
constinit LockedWork* current_work = nullptr;

enum class Claim : uint8_t { kTaken, kHeldByThisThread, kHeldByAnotherThread };

Claim TryToTake() {
  const uint32_t own_process = os::ProcessId();
  if (const uint32_t process = AtomicLoad<kAcquire>(holding_process); process != own_process) {
    if (!AtomicReplace(holding_process, process, own_process)) return Claim::kHeldByAnotherThread;
    AtomicStore<kRelease>(current_run, 0);
    return Claim::kTaken;
  }
  const uint32_t run = AtomicLoad<kAcquire>(current_run);
  if (run == 0) return Claim::kHeldByAnotherThread;
  if (os::WasInterrupted()) {
    return AtomicReplace(current_run, run, 0U) ? Claim::kTaken : Claim::kHeldByAnotherThread;
  }
  const bool is_ours = AtomicLoad<kAcquire>(holding_thread) == os::ThreadId();
  return is_ours ? Claim::kHeldByThisThread : Claim::kHeldByAnotherThread;
}

void RunAndRelease(LockedWork& work) {
  AtomicStore<kRelease>(holding_thread, os::ThreadId());
  current_work = &work;
  os::RunInterruptibleWork([] {
    AtomicStore<kRelease>(current_run, ++runs_so_far);
    // Another thread may have finished the work just before this one took the lock.
    if (!current_work->IsDone()) current_work->Run(/*is_nested=*/false);
  });
  current_work = nullptr;
  AtomicStore<kRelease>(current_run, 0);
  AtomicStore<kRelease>(holding_process, 0);
}

}  // namespace

void RunWithStartLock(LockedWork& work) {
  for (; !work.IsDone(); os::SleepBriefly()) {
    const Claim claim = TryToTake();
    if (claim == Claim::kTaken) return RunAndRelease(work);
    if (claim == Claim::kHeldByThisThread) return work.Run(/*is_nested=*/true);
  }
}

}  // namespace switchyard
