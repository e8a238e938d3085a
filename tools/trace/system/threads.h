// Threads and time.

#ifndef SWITCHYARD_TOOLS_TRACE_SYSTEM_THREADS_H_
#define SWITCHYARD_TOOLS_TRACE_SYSTEM_THREADS_H_

#include <cstdint>

namespace switchyard::trace {

// The same clock in every process.
uint64_t Nanoseconds();

// The number that the system's own tools show. It costs no system call, and is never 0.
uint32_t ThreadId();

// Whether this process has such a thread. A forked child has none of its parent's.
bool IsThreadAlive(uint32_t thread);

// Goes around work of the layer's own that reaches the system or a driver. The program keeps its
// errno, or on Windows its last error, and the thread cannot be cancelled meanwhile.
class Unnoticed {
 public:
  Unnoticed();
  Unnoticed(const Unnoticed&) = delete;
  Unnoticed& operator=(const Unnoticed&) = delete;
  ~Unnoticed();

 private:
  int error_;
#ifndef _WIN32
  int cancel_state_ = 0;
#endif
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_SYSTEM_THREADS_H_
