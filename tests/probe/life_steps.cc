// Steps about threads, processes, unloading and exit.

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "tests/probe/loader.h"

#ifndef _WIN32
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace switchyard::probe {
namespace {

using mock::Say;

clGetPlatformIDs_t* get_platform_ids = nullptr;
clFinish_t* finish = nullptr;
cl_command_queue queue = nullptr;
void* client = nullptr;

// Looks everything up in advance, since code that runs during exit must not call the dynamic
// linker.
void KeepQueue() {
  finish = CL(clFinish);
  queue = As<cl_command_queue>(Platforms()[0]);
}

void CallLate() { Say("late call: %s", finish(queue) == mock::kEchoStatus ? "reached" : "lost"); }

// Every thread makes the first call, and then uses each platform that it got.
void Race(const char* /*argument*/) {
  static std::atomic<bool> go = false;
  static std::atomic<unsigned> reached = 0;
  get_platform_ids = CL(clGetPlatformIDs);
  finish = CL(clFinish);
  mock::Thread threads[32];
  for (mock::Thread& thread : threads) {
    thread = mock::StartThread([] {
      while (!go) mock::Pause(1);
      cl_platform_id platforms[8];
      cl_uint count = 0;
      get_platform_ids(8, platforms, &count);
      while (count-- != 0)
        reached += finish(As<cl_command_queue>(platforms[count])) == mock::kEchoStatus;
    });
  }
  go = true;
  for (mock::Thread thread : threads) mock::JoinThread(thread);
  Say("%u calls reached", reached.load());
}

// Leaves threads calling while the process exits.
void KeepCalling(const char* /*argument*/) {
  KeepQueue();
  for (int count = 0; count < 2; ++count) {
    mock::StartThread([] {
      while (finish(queue) == mock::kEchoStatus) {
      }
      Say("a call was lost");
      std::_Exit(4);
    });
  }
  mock::Pause(20);
}

// Registered before the first call, so that it runs after any handler of the loader's.
void CallFromExitHandler(const char* /*argument*/) {
  std::atexit(CallLate);
  KeepQueue();
}

void UseFromExitHandler(const char* /*argument*/) {
  static cl_platform_id platform = nullptr;
  finish = CL(clFinish);
  std::atexit([] {
    queue = As<cl_command_queue>(platform);
    CallLate();
  });
  platform = Platforms()[0];
}

void LoadClient(const char* variable) { client = mock::Open(mock::GetVariable(variable)); }

void CallFromClientUnload(const char* /*argument*/) {
  KeepQueue();
  mock::Find<void(void (*)())>(client, "CallOnUnload")(CallLate);
}

void Cycle(const char* times) {
  size_t total = 0;
  for (long left = std::strtol(times, nullptr, 10); left > 0; --left) {
    for (cl_platform_id platform : Platforms()) {
      total += CL(clFinish)(As<cl_command_queue>(platform)) == mock::kEchoStatus;
    }
    UnloadLoader();
  }
  Say("%u calls reached", static_cast<unsigned>(total));
}

#ifndef _WIN32
void Fork(const char* /*argument*/) {
  Platforms();
  if (fork() == 0) {
    KeepQueue();
    CallLate();
    std::exit(0);
  }
  int status = 0;
  wait(&status);
  Say("child status %d", status);
}

// Forks while another thread is inside the loader's start-up, where the handler of a mock's SIGINT
// blocks that thread. The child takes the remaining steps first, and then the parent does.
void ForkWhileStarting(const char* /*argument*/) {
  static std::atomic<bool> held = false;
  static std::atomic<bool> released = false;
  std::signal(SIGINT, [](int /*signal*/) {
    held = true;
    while (!released) sleep(0);
  });
  get_platform_ids = CL(clGetPlatformIDs);
  mock::Thread starter = mock::StartThread([] {
    cl_platform_id platforms[8];
    cl_uint count = 0;
    get_platform_ids(8, platforms, &count);
    while (count-- != 0) MockObjectOf(platforms[count]);
    // Unblock the main thread in a run in which no mock raises the signal.
    held = true;
    while (!released) mock::Pause(1);
  });
  while (!held) mock::Pause(1);
  const pid_t child = fork();
  if (child != 0) waitpid(child, nullptr, 0);
  released = true;
  if (child != 0) mock::JoinThread(starter);
}

template <bool kUsesFirstPlatform>
void StartShortOfMemory(const char* number) {
  auto* fail = mock::Find<int(int)>(RTLD_DEFAULT, "FailAllocation");
  get_platform_ids = CL(clGetPlatformIDs);
  auto* create_context = CL(clCreateContextFromType);
  cl_platform_id first = nullptr;
  fail(static_cast<int>(std::strtol(number, nullptr, 10)));
  get_platform_ids(1, &first, nullptr);
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(first), 0};
  if (kUsesFirstPlatform) create_context(properties, CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr);
  Say("%s", fail(0) == 0 ? "one failed" : "none failed");
}
#endif

constexpr Step kSteps[] = {
    {"open", [](const char*) { Loader(); }},
    {"start", [](const char*) { Platforms(); }},
    {"unload", [](const char*) { UnloadLoader(); }},
    {"say", [](const char* text) { Say("%s", text); }},
    // "quit" runs no exit handlers or destructors, so nothing more is printed.
    {"quit", [](const char*) { mock::Quit(); }},
    {"race", Race},
    {"keep_calling", KeepCalling},
    {"exit_handler", CallFromExitHandler},
    {"use_at_exit", UseFromExitHandler},
    {"client", LoadClient},
    {"use_runtime", [](const char*) { mock::Find<void()>(client, "UseRuntime")(); }},
    {"client_calls_late", CallFromClientUnload},
    {"cycle", Cycle},
#ifndef _WIN32
    {"fork", Fork},
    {"fork_while_starting", ForkWhileStarting},
    {"fail_allocation", StartShortOfMemory<false>},
    {"fail_allocation_until_used", StartShortOfMemory<true>},
#endif
};

}  // namespace

std::span<const Step> LifeSteps() { return kSteps; }

}  // namespace switchyard::probe
