// Holds a lock until the end of a scope.

#ifndef SWITCHYARD_TESTING_BRIDGE_LOCK_H_
#define SWITCHYARD_TESTING_BRIDGE_LOCK_H_

#include <windows.h>

namespace switchyard::bridge {

class ScopedLock {
 public:
  explicit ScopedLock(SRWLOCK& lock) : lock_(lock) { AcquireSRWLockExclusive(&lock_); }
  ScopedLock(const ScopedLock&) = delete;
  ScopedLock& operator=(const ScopedLock&) = delete;
  ~ScopedLock() { ReleaseSRWLockExclusive(&lock_); }

 private:
  SRWLOCK& lock_;
};

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_LOCK_H_
