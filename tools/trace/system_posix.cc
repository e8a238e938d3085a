#include <fcntl.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>

#include "tools/trace/system.h"

namespace switchyard::trace {
namespace {

int descriptor = -1;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

void LockThreads() { pthread_mutex_lock(&mutex); }
void UnlockThreads() { pthread_mutex_unlock(&mutex); }

// Record locks belong to a process, so they also part a forked child from its parent.
void SetFileLock(int16_t type) {
  struct flock whole_file = {};
  whole_file.l_type = type;
  while (fcntl(descriptor, F_SETLKW, &whole_file) != 0 && errno == EINTR) {
  }
}

}  // namespace

int64_t Nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return int64_t{now.tv_sec} * 1'000'000'000 + now.tv_nsec;
}

int64_t ThreadId() { return syscall(SYS_gettid); }

bool OpenFile(const char* path) {
  // A child must not inherit the mutex from a thread that it does not have.
  static bool guards_fork = false;
  if (!guards_fork) guards_fork = pthread_atfork(LockThreads, UnlockThreads, UnlockThreads) == 0;
  descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  return descriptor >= 0;
}

void CloseFile() {
  LockThreads();
  close(descriptor);
  descriptor = -1;
  UnlockThreads();
}

LockedFile::LockedFile() {
  LockThreads();
  SetFileLock(F_WRLCK);
}

LockedFile::~LockedFile() {
  SetFileLock(F_UNLCK);
  UnlockThreads();
}

int64_t LockedFile::Size() const { return lseek(descriptor, 0, SEEK_END); }

bool LockedFile::ReadAt(int64_t offset, char* out, size_t count) const {
  return pread(descriptor, out, count, offset) == static_cast<ssize_t>(count);
}

bool LockedFile::WriteAt(int64_t offset, std::string_view text) const {
  return pwrite(descriptor, text.data(), text.size(), offset) == static_cast<ssize_t>(text.size());
}

void LockedFile::Truncate(int64_t size) const {
  [[maybe_unused]] const int result = ftruncate(descriptor, size);
}

}  // namespace switchyard::trace
