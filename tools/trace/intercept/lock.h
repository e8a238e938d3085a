// A lock for a layer's own tables. It is never held while a driver's code runs.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_LOCK_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_LOCK_H_

#include <atomic>
#include <cstdint>

namespace switchyard::trace {

// Unlike the system's locks, it cannot stay locked for ever. Its holder may vanish, at a fork or
// when Windows ends a process's threads. A signal handler may call exit on the holder's own thread.
class Lock {
  friend class Locked;
  std::atomic<uint32_t> holder_ = 0;
};

// Holds a lock while it lives. If the thread has the lock already, this does nothing.
class Locked {
 public:
  explicit Locked(Lock& lock);
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;
  ~Locked() {
    if (lock_ != nullptr) lock_->holder_.store(0, std::memory_order_release);
  }

 private:
  Lock* lock_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_LOCK_H_
