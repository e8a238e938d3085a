#include "loader/os/threads.h"

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

namespace switchyard::os {

// The C library knows each thread's number, and gives it away only as part of the number of the
// thread's clock. Linux defines that as the thread's number, inverted, above three bits of flags.
uint32_t SystemThreadId() {
  clockid_t clock = 0;
  pthread_getcpuclockid(pthread_self(), &clock);
  return static_cast<uint32_t>(~(clock >> 3));
}

// glibc has a function for this only from 2.30.
bool IsThreadAlive(uint32_t thread) {
  return syscall(SYS_tgkill, getpid(), thread, /*signal=*/0) == 0 || errno != ESRCH;
}

void YieldToOtherThreads() { sched_yield(); }

ErrnoAndCancelGuard::ErrnoAndCancelGuard() : error_(errno) {}

ErrnoAndCancelGuard::~ErrnoAndCancelGuard() { errno = error_; }

}  // namespace switchyard::os
