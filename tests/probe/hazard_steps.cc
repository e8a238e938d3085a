// Steps that make many calls, and do what could upset a layer that records them.

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "tests/probe/loader.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace switchyard::probe {
namespace {

using mock::Say;

clFlush_t* flush = nullptr;
cl_command_queue queue = nullptr;

int Number(const char* text) { return static_cast<int>(std::strtol(text, nullptr, 10)); }

void Prepare() {
  flush = CL(clFlush);
  queue = As<cl_command_queue>(Platforms()[0]);
}

// Calls clFlush, which must leave the thread's error as it was.
void Flush(int times) {
  constexpr int kOwnError = 1234;
  for (; times > 0; --times) {
#ifdef _WIN32
    SetLastError(kOwnError);
    flush(queue);
    const bool is_kept = GetLastError() == kOwnError;
#else
    errno = kOwnError;
    flush(queue);
    const bool is_kept = errno == kOwnError;
#endif
    if (!is_kept) return Say("a call changed the thread's error");
  }
}

void FlushOften(const char* times) {
  Prepare();
  Flush(Number(times));
}

// All the threads are alive at once, and each makes 500 calls.
void FlushFromThreads(const char* count_text) {
  static std::atomic<int> unfinished = 0;
  static mock::Thread threads[512];
  const int count = Number(count_text);
  Prepare();
  unfinished = count;
  for (int index = 0; index < count; ++index) {
    threads[index] = mock::StartThread([] {
      Flush(500);
      --unfinished;
      while (unfinished != 0) mock::Pause(20);
    });
  }
  for (int index = 0; index < count; ++index) mock::JoinThread(threads[index]);
}

// Prints how many calls had returned, and dies while two threads go on.
void DieWhileCalling(const char* signal) {
  static std::atomic<int> returned = 0;
  static std::atomic<int> started = 0;
  Prepare();
  for (int count = 0; count < 2; ++count) {
    mock::StartThread([] {
      // A thread that is killed in its first call leaves a file that stays for a minute.
      flush(queue);
      ++started;
      for (++returned; returned < 20'000; ++returned) flush(queue);
    });
  }
  while (started < 2 || returned < 6'000) continue;
  Say("%d", returned.load());
#ifdef _WIN32
  TerminateProcess(GetCurrentProcess(), Number(signal));
#else
  std::raise(Number(signal));
#endif
}

// Returns from main while two threads call, but not so often as to fill the disk.
void ExitWhileCalling(const char* /*argument*/) {
  static std::atomic<int> returned = 0;
  static std::atomic<int> started = 0;
  Prepare();
  for (int count = 0; count < 2; ++count) {
    mock::StartThread([] {
      // Wine 8 aborts at exit if it has ended a thread that was opening a file. A thread's first
      // call opens a file.
      Flush(5'000);
      ++started;
      for (;; ++returned) {
        flush(queue);
        if (returned > 20'000) mock::Pause(1);
      }
    });
  }
  while (started < 2 || returned < 2'000) continue;
}

#ifndef _WIN32
void ForkChildren(const char* count_text) {
  Prepare();
  Flush(100);
  for (int count = Number(count_text); count > 0; --count) {
    if (fork() != 0) continue;
    Flush(5000);
    if (count % 2 == 0) std::exit(0);
    _exit(0);
  }
  Flush(5000);
  while (wait(nullptr) > 0) continue;
}

void ForkIdleChild(const char* /*argument*/) {
  if (fork() == 0) _exit(0);
  int status = 0;
  wait(&status);
  Say("child status %d", status);
}

// Closes every descriptor above stderr, as a daemon does. The program's own file then takes every
// low descriptor number.
void ReplaceDescriptors(const char* path) {
  for (int file = 3; file < 1024; ++file) close(file);
  const int own = open(path, O_RDWR);
  for (int file = own + 1; file < 16; ++file) dup2(own, file);
}

// Writes to stdout without checking that stdout is open.
void Shout(const char* /*argument*/) {
  [[maybe_unused]] const ssize_t count = write(STDOUT_FILENO, "shout", 5);
}

// The signal handler also calls OpenCL. The thread is usually inside the layer when the signal
// arrives.
void ExitFromSignal(const char* /*argument*/) {
  static std::atomic<int> returned = 0;
  static clRetainCommandQueue_t* retain = nullptr;
  Prepare();
  retain = CL(clRetainCommandQueue);
  std::signal(SIGUSR1, [](int /*signal*/) {
    retain(queue);
    std::exit(0);
  });
  static pthread_t caller = {};
  caller = pthread_self();
  pthread_t sender = {};
  const auto send = [](void* /*argument*/) -> void* {
    while (returned < 1000) continue;
    pthread_kill(caller, SIGUSR1);
    return nullptr;
  };
  pthread_create(&sender, nullptr, send, nullptr);
  pthread_detach(sender);
  for (; returned < 30'000; ++returned) flush(queue);
  for (;;) pause();
}

// The thread has a cancellation request pending before its first call. No OpenCL call may act on
// that request.
void CancelCaller(const char* /*argument*/) {
  Prepare();
  const auto call = [](void* /*argument*/) -> void* {
    pthread_cancel(pthread_self());
    Flush(10'000);
    return nullptr;
  };
  pthread_t thread = {};
  void* result = nullptr;
  pthread_create(&thread, nullptr, call, nullptr);
  pthread_join(thread, &result);
  Say("%s", result == PTHREAD_CANCELED ? "cancelled in a call" : "finished");
  Flush(1);
}

void SayDescriptorsAndSignals(const char* /*argument*/) {
  for (int file = 0; file < 1024; ++file) {
    if (fcntl(file, F_GETFD) >= 0) Say("descriptor %d", file);
  }
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  for (int number = 1; number < 32; ++number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    Say("signal %d: default %d, ignored %d, blocked %d", number, action.sa_handler == SIG_DFL,
        action.sa_handler == SIG_IGN, sigismember(&blocked, number));
  }
}

void SayMappings(const char* /*argument*/) {
  static char line[8192];
  std::FILE* maps = std::fopen("/proc/self/maps", "r");
  while (maps != nullptr && std::fgets(line, sizeof(line), maps) != nullptr) Say("%s", line);
  if (maps != nullptr) std::fclose(maps);
}

void SignalParentAndWait(const char* signal) {
  kill(getppid(), Number(signal));
  mock::Pause(60'000);
  Say("still running");
}
#endif

constexpr Step kSteps[] = {
    {"flush", FlushOften},
    {"flush_from_threads", FlushFromThreads},
    {"die_while_calling", DieWhileCalling},
    {"exit_while_calling", ExitWhileCalling},
#ifndef _WIN32
    {"fork_children", ForkChildren},
    {"fork_idle_child", ForkIdleChild},
    {"replace_descriptors", ReplaceDescriptors},
    {"shout", Shout},
    {"exit_from_signal", ExitFromSignal},
    {"cancel_caller", CancelCaller},
    {"descriptors_and_signals", SayDescriptorsAndSignals},
    {"mappings", SayMappings},
    {"signal_parent", SignalParentAndWait},
#endif
};

}  // namespace

std::span<const Step> HazardSteps() { return kSteps; }

}  // namespace switchyard::probe
