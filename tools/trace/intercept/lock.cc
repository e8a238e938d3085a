// Acquires a layer's lock. A waiting thread first spins, then yields, and then sleeps. It takes the
// lock over if the holding thread no longer exists.

#include "tools/trace/intercept/lock.h"

#include "loader/os/threads.h"

namespace switchyard::trace {

Locked::Locked(Lock& lock) : lock_(&lock) {
  constexpr unsigned kAttemptsBeforeYield = 200;
  constexpr unsigned kAttemptsBeforeSleep = 400;
  const uint32_t thread = os::SystemThreadId();
  for (unsigned attempts = 0;; ++attempts) {
    uint32_t holder = lock.holder_.load(std::memory_order_relaxed);
    if (holder == thread) {
      lock_ = nullptr;
      return;
    }
    if (holder != 0) {
      if (attempts < kAttemptsBeforeYield) continue;
      const os::ErrnoAndCancelGuard guard;
      if (attempts < kAttemptsBeforeSleep) {
        os::YieldToOtherThreads();
        continue;
      }
      if (os::IsThreadAlive(holder)) {
        os::SleepBriefly();
        continue;
      }
    }
    if (lock.holder_.compare_exchange_weak(holder, thread, std::memory_order_acquire)) return;
  }
}

}  // namespace switchyard::trace
