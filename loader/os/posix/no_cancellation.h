// Defines a scoped object that keeps the current thread from being cancelled.

#ifndef SWITCHYARD_LOADER_OS_POSIX_NO_CANCELLATION_H_
#define SWITCHYARD_LOADER_OS_POSIX_NO_CANCELLATION_H_

#include <pthread.h>

namespace switchyard::os {

// Keep one of these alive around every call that is a cancellation point. Cancellation would run
// none of our destructors, and so would leak descriptors and locks.
#ifdef PTHREAD_CANCEL_DISABLE
class NoCancellation {
 public:
  NoCancellation() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before_); }
  NoCancellation(const NoCancellation&) = delete;
  NoCancellation& operator=(const NoCancellation&) = delete;
  ~NoCancellation() { pthread_setcancelstate(before_, &before_); }

 private:
  int before_ = PTHREAD_CANCEL_ENABLE;
};
#else
// Android cannot cancel a thread.
class [[maybe_unused]] NoCancellation {};
#endif

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_NO_CANCELLATION_H_
