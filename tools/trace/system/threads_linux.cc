#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "tools/trace/system/threads.h"

namespace switchyard::trace {

uint64_t Nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
}

// The C library knows each thread's number, and gives it away only as part of the number of the
// thread's clock. Linux defines that as the thread's number, inverted, above three bits of flags.
uint32_t ThreadId() {
  clockid_t clock = 0;
  pthread_getcpuclockid(pthread_self(), &clock);
  return static_cast<uint32_t>(~(clock >> 3));
}

// glibc has a function for this only from 2.30.
bool IsThreadAlive(uint32_t thread) {
  return syscall(SYS_tgkill, getpid(), thread, /*signal=*/0) == 0 || errno != ESRCH;
}

Unnoticed::Unnoticed() : error_(errno) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state_);
}

Unnoticed::~Unnoticed() {
  pthread_setcancelstate(cancel_state_, &cancel_state_);
  errno = error_;
}

}  // namespace switchyard::trace
