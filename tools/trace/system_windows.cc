#include "loader/os/windows/wide.h"
#include "tools/trace/system.h"

namespace switchyard::trace {
namespace {

HANDLE file = nullptr;
SRWLOCK thread_lock = SRWLOCK_INIT;

OVERLAPPED At(int64_t offset) {
  OVERLAPPED position = {};
  position.Offset = static_cast<DWORD>(offset);
  position.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return position;
}

// Locks keep readers out too, so this one is on a byte far past any data.
constexpr int64_t kLockedByte = int64_t{1} << 62;

}  // namespace

int64_t Nanoseconds() {
  LARGE_INTEGER ticks;
  LARGE_INTEGER frequency;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&frequency);
  constexpr int64_t kPerSecond = 1'000'000'000;
  return ticks.QuadPart / frequency.QuadPart * kPerSecond +
         ticks.QuadPart % frequency.QuadPart * kPerSecond / frequency.QuadPart;
}

int64_t ThreadId() { return GetCurrentThreadId(); }

bool OpenFile(const char* path) {
  file = CreateFileW(os::FullPath(path).c_str(), GENERIC_READ | GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_ALWAYS, 0, nullptr);
  return file != INVALID_HANDLE_VALUE;
}

// At exit a thread may have been ended while it held the lock, so this must not wait for it.
void CloseFile() { CloseHandle(InterlockedExchangePointer(&file, nullptr)); }

LockedFile::LockedFile() {
  AcquireSRWLockExclusive(&thread_lock);
  OVERLAPPED position = At(kLockedByte);
  LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &position);
}

LockedFile::~LockedFile() {
  OVERLAPPED position = At(kLockedByte);
  UnlockFileEx(file, 0, 1, 0, &position);
  ReleaseSRWLockExclusive(&thread_lock);
}

int64_t LockedFile::Size() const {
  LARGE_INTEGER size;
  return GetFileSizeEx(file, &size) ? size.QuadPart : -1;
}

bool LockedFile::ReadAt(int64_t offset, char* out, size_t count) const {
  OVERLAPPED position = At(offset);
  DWORD done = 0;
  return ReadFile(file, out, static_cast<DWORD>(count), &done, &position) && done == count;
}

bool LockedFile::WriteAt(int64_t offset, std::string_view text) const {
  OVERLAPPED position = At(offset);
  DWORD done = 0;
  return WriteFile(file, text.data(), static_cast<DWORD>(text.size()), &done, &position) &&
         done == text.size();
}

void LockedFile::Truncate(int64_t size) const {
  LARGE_INTEGER end;
  end.QuadPart = size;
  if (SetFilePointerEx(file, end, nullptr, FILE_BEGIN)) SetEndOfFile(file);
}

}  // namespace switchyard::trace
