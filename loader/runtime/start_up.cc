// Unlike the system's once, this lets the working thread back in. The wait is rare and short, so it
// polls, and needs no thread library.

#include "loader/runtime/start_up.h"

#include "loader/os/interruption.h"
#include "loader/os/process.h"

namespace switchyard {
namespace {

// Not std::atomic, whose hardened form needs the C++ runtime.
constinit bool done = false;
constinit uint32_t working_process = 0;  // Zero while nobody has the turn.
constinit uintptr_t working_thread = 0;
// The number of the attempt that is under way. It is zero between a claim and the work's beginning.
constinit uint32_t attempt = 0;

// Only the thread that has the turn touches these.
constinit uint32_t attempts_so_far = 0;
constinit bool is_adopted = false;
constinit struct Turn {
  void (*work)(StartState state, void* context);
  StartState state;
  void* context;
} turn = {};

template <typename Value>
bool Replace(Value& shared, Value expected, Value desired) {
  return __atomic_compare_exchange_n(&shared, &expected, desired, /*weak=*/false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

// Of all the threads that ask, only one gets a state in which to work.
StartState Claim() {
  const uint32_t own_process = os::ProcessId();
  if (const uint32_t process = __atomic_load_n(&working_process, __ATOMIC_ACQUIRE);
      process != own_process) {
    if (!Replace(working_process, process, own_process)) return StartState::kRunningElsewhere;
    __atomic_store_n(&attempt, 0, __ATOMIC_RELEASE);
    return process == 0 ? StartState::kNotStarted : StartState::kLeftByFork;
  }
  const uint32_t seen = __atomic_load_n(&attempt, __ATOMIC_ACQUIRE);
  if (seen == 0) return StartState::kRunningElsewhere;
  if (!is_adopted && os::WasInterrupted()) {
    return Replace(attempt, seen, 0U) ? StartState::kInterrupted : StartState::kRunningElsewhere;
  }
  const bool is_ours = __atomic_load_n(&working_thread, __ATOMIC_ACQUIRE) == os::ThreadId();
  return is_ours ? StartState::kRunningOnThisThread : StartState::kRunningElsewhere;
}

void BeginAttempt() { __atomic_store_n(&attempt, ++attempts_so_far, __ATOMIC_RELEASE); }

void Work(Turn taken) {
  __atomic_store_n(&working_thread, os::ThreadId(), __ATOMIC_RELEASE);
  turn = taken;
  os::RunWatched([] {
    BeginAttempt();
    turn.work(turn.state, turn.context);
  });
  __atomic_store_n(&attempt, 0, __ATOMIC_RELEASE);
}

void EndTurn() { __atomic_store_n(&working_process, 0, __ATOMIC_RELEASE); }

}  // namespace

bool HasStarted() { return __atomic_load_n(&done, __ATOMIC_ACQUIRE); }

void StartUp(void (*work)(StartState state, void* context), void* context) {
  const auto look = [] { return HasStarted() ? StartState::kDone : Claim(); };
  StartState state = look();
  for (; state == StartState::kRunningElsewhere; state = look()) os::SleepBriefly();
  if (state == StartState::kDone || state == StartState::kRunningOnThisThread) return;
  // Another thread may have finished between our look and our claim.
  if (!HasStarted()) Work({work, state, context});
  __atomic_store_n(&done, true, __ATOMIC_RELEASE);
  EndTurn();
}

void RunInTurn(void (*work)(StartState state, void* context), void* context) {
  StartState state = Claim();
  for (; state == StartState::kRunningElsewhere; state = Claim()) os::SleepBriefly();
  if (state == StartState::kRunningOnThisThread) return work(state, context);
  Work({work, state, context});
  EndTurn();
}

void AdoptStartUp() {
  is_adopted = true;
  working_process = os::ProcessId();
  working_thread = os::ThreadId();
  BeginAttempt();
}

}  // namespace switchyard
