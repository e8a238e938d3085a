#include "tools/trace/intercept/lock.h"

#include "loader/os/threads.h"

namespace switchyard::trace {

Locked::Locked(Lock& lock) : lock_(&lock) {
  constexpr unsigned kTriesWithoutPause = 200;
  constexpr unsigned kTriesWithoutSleep = 400;
  const uint32_t thread = os::SystemThreadId();
  for (unsigned tries = 0;; ++tries) {
    uint32_t holder = lock.holder_.load(std::memory_order_relaxed);
    if (holder == thread) {
      lock_ = nullptr;
      return;
    }
    if (holder != 0) {
      if (tries < kTriesWithoutPause) continue;
      const os::ErrnoAndCancelGuard guard;
      if (tries < kTriesWithoutSleep) {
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
