// Implements threads.h on Linux, with the kernel's thread IDs.

#include "loader/os/threads.h"

#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

namespace switchyard::os {

// The C library stores each thread's ID, but exposes that stored value only as a part of the ID of
// the thread's CPU clock. Linux defines the clock's ID as the inverted thread ID, above three bits
// of flags.
uint32_t SystemThreadId() {
  clockid_t clock = 0;
  pthread_getcpuclockid(pthread_self(), &clock);
  return static_cast<uint32_t>(~(clock >> 3));
}

// This makes a raw system call because glibc has tgkill only from 2.30, and this code must run on
// 2.17.
bool IsThreadAlive(uint32_t thread) {
  return syscall(SYS_tgkill, getpid(), thread, /*signal=*/0) == 0 || errno != ESRCH;
}

void YieldToOtherThreads() { sched_yield(); }

ErrnoAndCancelGuard::ErrnoAndCancelGuard() : error_(errno) {}

ErrnoAndCancelGuard::~ErrnoAndCancelGuard() { errno = error_; }

}  // namespace switchyard::os
