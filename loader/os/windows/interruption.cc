// Detects interrupted work on Windows. Compilers for Windows unwind the stack in several ways, with
// no hook in common. So the work counts as interrupted if its thread has ended, or if that thread
// calls from a stack position that cannot be inside the work.

#include "loader/os/interruption.h"

#include <windows.h>

#include <cstdint>

#include "loader/base/compiler.h"
#include "loader/os/stack_depth.h"

namespace switchyard::os {
namespace {

constinit DWORD working_thread = 0;
constinit uintptr_t stack_at_start = 0;

}  // namespace

void RunInterruptibleWork(void (*work)()) {
  stack_at_start = SWITCHYARD_STACK_POSITION();
  AtomicStore<kRelease>(working_thread, GetCurrentThreadId());
  work();
}

bool WasInterrupted() {
  const DWORD id = AtomicLoad<kAcquire>(working_thread);
  if (id == GetCurrentThreadId()) {
    return IsOutsideWork(SWITCHYARD_STACK_POSITION(), stack_at_start);
  }
  HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, id);
  if (thread == nullptr) return GetLastError() == ERROR_INVALID_PARAMETER;
  const bool has_ended = WaitForSingleObject(thread, 0) == WAIT_OBJECT_0;
  CloseHandle(thread);
  return has_ended;
}

}  // namespace switchyard::os
