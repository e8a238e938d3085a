// Compilers for Windows unwind in several ways, with no hook in common. So this goes by signs: the
// thread has ended, or it asks from a place on its stack that cannot be inside the work.

#include "loader/os/interruption.h"

#include <windows.h>

#include <cstdint>

namespace switchyard::os {
namespace {

// Start-up's own frames are larger than this, so a driver that calls back is further down.
constexpr uintptr_t kLeastDepthOfWork = 512;

constinit DWORD working_thread = 0;
constinit uintptr_t stack_at_start = 0;

}  // namespace

void RunWatched(void (*work)()) {
  stack_at_start = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  __atomic_store_n(&working_thread, GetCurrentThreadId(), __ATOMIC_RELEASE);
  work();
}

bool WasInterrupted() {
  const DWORD id = __atomic_load_n(&working_thread, __ATOMIC_ACQUIRE);
  if (id == GetCurrentThreadId()) {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) + kLeastDepthOfWork >
           stack_at_start;
  }
  HANDLE thread = OpenThread(SYNCHRONIZE, FALSE, id);
  if (thread == nullptr) return GetLastError() == ERROR_INVALID_PARAMETER;
  const bool has_ended = WaitForSingleObject(thread, 0) == WAIT_OBJECT_0;
  CloseHandle(thread);
  return has_ended;
}

}  // namespace switchyard::os
