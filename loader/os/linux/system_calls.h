// Each function that we import costs every start-up some 700 instructions to bind, used or not. So
// these, which are plain system calls and alike on every processor, share one import.

#ifndef SWITCHYARD_LOADER_OS_LINUX_SYSTEM_CALLS_H_
#define SWITCHYARD_LOADER_OS_LINUX_SYSTEM_CALLS_H_

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>

namespace switchyard::os::sys {

struct Limit {
  uint64_t soft;
  uint64_t hard;
};

// syscall reads each argument as a long.
template <typename... Arguments>
long Call(long number, Arguments... arguments) {
  return syscall(number, (long)arguments...);  // NOLINT(google-readability-casting)
}

[[noreturn]] inline void Exit(int status) {
  for (;;) Call(SYS_exit_group, status);
}
inline long Fchmod(int file, mode_t mode) { return Call(SYS_fchmod, file, mode); }
inline long Flock(int file, int operation) { return Call(SYS_flock, file, operation); }
inline pid_t Getpid() { return static_cast<pid_t>(Call(SYS_getpid)); }
inline long Getppid() { return Call(SYS_getppid); }
inline long Kill(pid_t process, int signal) { return Call(SYS_kill, process, signal); }
inline long Madvise(void* start, size_t size, int advice) {
  return Call(SYS_madvise, start, size, advice);
}
inline long Mkdir(const char* path, mode_t mode) { return Call(SYS_mkdirat, AT_FDCWD, path, mode); }
inline long Prctl(int option, int value) { return Call(SYS_prctl, option, value, 0, 0, 0); }
inline long Prlimit(int resource, const Limit* wanted, Limit* old) {
  return Call(SYS_prlimit64, 0, resource, wanted, old);
}
inline long Readlink(const char* path, char* target, size_t size) {
  return Call(SYS_readlinkat, AT_FDCWD, path, target, size);
}
inline long Setsid() { return Call(SYS_setsid); }
inline long Unlink(const char* path) { return Call(SYS_unlinkat, AT_FDCWD, path, 0); }
inline long Waitpid(pid_t process, int* status, int options) {
  return Call(SYS_wait4, process, status, options, 0);
}

// The layout of the answer differs by processor, so these share the C library's function.
inline int Fstat(int file, struct stat* status) { return fstatat(file, "", status, AT_EMPTY_PATH); }
inline int Stat(const char* path, struct stat* status) {
  return fstatat(AT_FDCWD, path, status, 0);
}
inline int Lstat(const char* path, struct stat* status) {
  return fstatat(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

}  // namespace switchyard::os::sys

#endif  // SWITCHYARD_LOADER_OS_LINUX_SYSTEM_CALLS_H_
