// Lets a layer identify the threads that call it, and do its own work without disturbing their
// state.

#ifndef SWITCHYARD_LOADER_OS_THREADS_H_
#define SWITCHYARD_LOADER_OS_THREADS_H_

#include <cstdint>

#include "loader/os/process.h"

#ifndef _WIN32
#include "loader/os/posix/no_cancellation.h"
#endif

namespace switchyard::os {

// Returns the thread ID that the system's own tools show. It makes no system call, and is never 0.
uint32_t SystemThreadId();

// Whether this process has a thread with that ID. A forked child has none of its parent's threads.
bool IsThreadAlive(uint32_t thread);

// Lets another thread run.
void YieldToOtherThreads();

// A layer keeps one of these objects alive while its own work calls the system or a driver. The
// object restores the program's errno, or on Windows its last error, and the thread cannot be
// cancelled meanwhile.
class ErrnoAndCancelGuard {
 public:
  ErrnoAndCancelGuard();
  ErrnoAndCancelGuard(const ErrnoAndCancelGuard&) = delete;
  ErrnoAndCancelGuard& operator=(const ErrnoAndCancelGuard&) = delete;
  ~ErrnoAndCancelGuard();

 private:
  int error_;
#ifndef _WIN32
  NoCancellation no_cancellation_;
#endif
};

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_THREADS_H_
