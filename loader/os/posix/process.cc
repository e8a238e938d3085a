// Implements the parts of process.h that every POSIX system has: environment variables, IDs, clocks
// and writing to stderr.

#include "loader/os/process.h"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "loader/os/posix/no_cancellation.h"

#ifdef __APPLE__
#include <crt_externs.h>
#else
// POSIX declares `environ` in no header.
extern "C" char** environ;  // NOLINT(readability-redundant-declaration)
#endif

namespace switchyard::os {
namespace {

#ifdef __APPLE__
// Apple gives libraries no direct access to `environ`.
char** Environment() { return *_NSGetEnviron(); }
#else
char** Environment() { return environ; }
#endif

#ifdef __GLIBC__
// In glibc, sigprocmask does the same as pthread_sigmask. Before glibc 2.32 pthread_sigmask is in
// libpthread, and loading that library would slow every start-up.
constexpr auto* kSetThreadsSignalMask = sigprocmask;
#else
constexpr auto* kSetThreadsSignalMask = pthread_sigmask;
#endif

// The signal must be blocked. This uses sigpending and sigwait because macOS has no sigtimedwait.
void DiscardIfPending(int signal) {
  sigset_t signals;
  if (sigpending(&signals) != 0 || sigismember(&signals, signal) != 1) return;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  sigwait(&signals, &signal);
}

}  // namespace

bool ReadVariable(const char* name, Text& value) {
  const char* found = std::getenv(name);
  if (found != nullptr) value.Append(found);
  return found != nullptr;
}

void ListVariables(char initial, void (*visit)(std::string_view entry, void* context),
                   void* context) {
  for (char** entry = Environment(); entry != nullptr && *entry != nullptr; ++entry) {
    if (**entry == initial || initial == kAnyInitial) visit(*entry, context);
  }
}

void SetVariable(const char* name, std::string_view value) { setenv(name, Text(value).c_str(), 1); }

void UnsetVariable(const char* name) { unsetenv(name); }

uint32_t ProcessId() { return static_cast<uint32_t>(getpid()); }

// Each thread has its own errno, so its address identifies the thread.
uintptr_t ThreadId() { return reinterpret_cast<uintptr_t>(&errno); }

void SleepBriefly() {
  const NoCancellation no_cancellation;
  const timespec span = {.tv_sec = 0, .tv_nsec = 200'000};
  nanosleep(&span, nullptr);
}

uint64_t Nanoseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<uint64_t>(now.tv_sec) * 1'000'000'000 + now.tv_nsec;
}

uint32_t Microseconds() { return static_cast<uint32_t>(Nanoseconds() / 1000); }

// Writing to a closed pipe, or past `ulimit -f`, raises a signal that the program must not get.
void WriteLogLine(const Text& line) {
  const NoCancellation no_cancellation;
  sigset_t raised_by_write;
  sigset_t blocked_before;
  sigemptyset(&raised_by_write);
  sigaddset(&raised_by_write, SIGPIPE);
  sigaddset(&raised_by_write, SIGXFSZ);
  kSetThreadsSignalMask(SIG_BLOCK, &raised_by_write, &blocked_before);
  if (write(STDERR_FILENO, line.c_str(), line.size()) < 0) {
    if (errno == EPIPE || errno == EFBIG) DiscardIfPending(errno == EPIPE ? SIGPIPE : SIGXFSZ);
  }
  kSetThreadsSignalMask(SIG_SETMASK, &blocked_before, nullptr);
}

}  // namespace switchyard::os
