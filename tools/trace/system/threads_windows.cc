#include <windows.h>

#include "tools/trace/system/threads.h"

namespace switchyard::trace {

uint64_t Nanoseconds() {
  LARGE_INTEGER ticks;
  LARGE_INTEGER frequency;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&frequency);
  constexpr int64_t kPerSecond = 1'000'000'000;
  return ticks.QuadPart / frequency.QuadPart * kPerSecond +
         ticks.QuadPart % frequency.QuadPart * kPerSecond / frequency.QuadPart;
}

uint32_t ThreadId() { return GetCurrentThreadId(); }

bool IsThreadAlive(uint32_t thread) {
  HANDLE handle = OpenThread(SYNCHRONIZE, FALSE, thread);
  if (handle == nullptr) return GetLastError() != ERROR_INVALID_PARAMETER;
  const bool is_alive = WaitForSingleObject(handle, 0) != WAIT_OBJECT_0;
  CloseHandle(handle);
  return is_alive;
}

Unnoticed::Unnoticed() : error_(static_cast<int>(GetLastError())) {}

Unnoticed::~Unnoticed() { SetLastError(static_cast<DWORD>(error_)); }

}  // namespace switchyard::trace
