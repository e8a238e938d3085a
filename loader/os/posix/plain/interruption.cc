// Detects interrupted work on POSIX systems other than Linux. Cancellation is disabled during the
// work. POSIX gives no sign of an exception or a longjmp out of the work, so only the thread that
// left the work can detect that, at its next call. Other threads wait until then.

#include "loader/os/interruption.h"

#include "loader/base/compiler.h"
#include "loader/os/posix/no_cancellation.h"
#include "loader/os/process.h"
#include "loader/os/stack_depth.h"

namespace switchyard::os {
namespace {

constinit uintptr_t working_thread = 0;
constinit uintptr_t stack_at_start = 0;

}  // namespace

void RunInterruptibleWork(void (*work)()) {
  const NoCancellation no_cancellation;
  stack_at_start = SWITCHYARD_STACK_POSITION();
  AtomicStore<kRelease>(working_thread, ThreadId());
  work();
}

bool WasInterrupted() {
  return AtomicLoad<kAcquire>(working_thread) == ThreadId() &&
         IsOutsideWork(SWITCHYARD_STACK_POSITION(), stack_at_start);
}

}  // namespace switchyard::os
