// Implements threads.h on Windows. Windows has no thread cancellation, so ErrnoAndCancelGuard only
// restores the last error.

#include "loader/os/threads.h"

#include <windows.h>

namespace switchyard::os {

uint32_t SystemThreadId() { return GetCurrentThreadId(); }

bool IsThreadAlive(uint32_t thread) {
  HANDLE handle = OpenThread(SYNCHRONIZE, FALSE, thread);
  if (handle == nullptr) return GetLastError() != ERROR_INVALID_PARAMETER;
  const bool is_alive = WaitForSingleObject(handle, 0) != WAIT_OBJECT_0;
  CloseHandle(handle);
  return is_alive;
}

void YieldToOtherThreads() { SwitchToThread(); }

ErrnoAndCancelGuard::ErrnoAndCancelGuard() : error_(static_cast<int>(GetLastError())) {}

ErrnoAndCancelGuard::~ErrnoAndCancelGuard() { SetLastError(static_cast<DWORD>(error_)); }

}  // namespace switchyard::os
