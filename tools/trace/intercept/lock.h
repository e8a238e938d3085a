// A lock for a layer's own tables. It is never held while a driver's code runs.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_LOCK_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_LOCK_H_

#include <atomic>
#include <cstdint>

namespace switchyard::trace {

// Unlike the system's locks, this lock cannot stay locked for ever. It handles two cases:
// - The thread that holds it disappears, in a forked child or when Windows ends a process's
//   threads. Another thread then takes the lock over.
// - A signal handler calls exit on the thread that holds it. That thread may lock it again.
class Lock {
  friend class Locked;
  std::atomic<uint32_t> holder_ = 0;
};

// Holds a lock for the lifetime of the object. Does nothing if the thread holds the lock already.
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
