// Waiting for the lock is rare, so a waiter polls, and the loader needs no thread library.
#include "loader/steps/start_lock.h"

#include <cstdint>

#include "loader/os/interruption.h"
#include "loader/os/process.h"

namespace switchyard {
namespace {

// These are not std::atomic, whose hardened form needs the C++ runtime.
constinit uint32_t holding_process = 0;  // Zero while the lock is free.
constinit uintptr_t holding_thread = 0;

// The number of the run that is under way. It is zero from when a thread takes the lock until its
// work begins.
constinit uint32_t current_run = 0;

// Only the holder touches these.
constinit uint32_t runs_so_far = 0;
constinit LockedWork* current_work = nullptr;

template <typename Value>
bool Replace(Value& shared, Value expected, Value desired) {
  return __atomic_compare_exchange_n(&shared, &expected, desired, /*weak=*/false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

enum class Claim : uint8_t { kTaken, kHeldByThisThread, kHeldByAnotherThread };

Claim TryToTake() {
  const uint32_t own_process = os::ProcessId();
  if (const uint32_t process = __atomic_load_n(&holding_process, __ATOMIC_ACQUIRE);
      process != own_process) {
    if (!Replace(holding_process, process, own_process)) return Claim::kHeldByAnotherThread;
    __atomic_store_n(&current_run, 0, __ATOMIC_RELEASE);
    return Claim::kTaken;
  }
  const uint32_t run = __atomic_load_n(&current_run, __ATOMIC_ACQUIRE);
  if (run == 0) return Claim::kHeldByAnotherThread;
  if (os::WasInterrupted()) {
    return Replace(current_run, run, 0U) ? Claim::kTaken : Claim::kHeldByAnotherThread;
  }
  const bool is_ours = __atomic_load_n(&holding_thread, __ATOMIC_ACQUIRE) == os::ThreadId();
  return is_ours ? Claim::kHeldByThisThread : Claim::kHeldByAnotherThread;
}

void RunAndRelease(LockedWork& work) {
  __atomic_store_n(&holding_thread, os::ThreadId(), __ATOMIC_RELEASE);
  current_work = &work;
  os::RunWatched([] {
    __atomic_store_n(&current_run, ++runs_so_far, __ATOMIC_RELEASE);
    // Another thread may have finished the work just before this one took the lock.
    if (!current_work->IsDone()) current_work->Run(/*is_nested=*/false);
  });
  current_work = nullptr;
  __atomic_store_n(&current_run, 0, __ATOMIC_RELEASE);
  __atomic_store_n(&holding_process, 0, __ATOMIC_RELEASE);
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
