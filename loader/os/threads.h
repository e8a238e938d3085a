// What a layer needs to know of the threads that call it.

#ifndef SWITCHYARD_LOADER_OS_THREADS_H_
#define SWITCHYARD_LOADER_OS_THREADS_H_

#include <cstdint>

#include "loader/os/process.h"

#ifndef _WIN32
#include "loader/os/posix/no_cancellation.h"
#endif

namespace switchyard::os {

// The number that the system's own tools show. It costs no system call, and is never 0.
uint32_t SystemThreadId();

// Whether this process has such a thread. A forked child has none of its parent's.
bool IsThreadAlive(uint32_t thread);

// Lets another thread run.
void YieldToOtherThreads();

// Goes around work of the layer's own that reaches the system or a driver. The program keeps its
// errno, or on Windows its last error, and the thread cannot be cancelled meanwhile.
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
