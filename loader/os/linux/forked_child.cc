// This file is built with no unwind tables. So an exception that a driver throws in the child ends
// there, and cannot reach the program's own catch and carry on as a second copy of the program.

#include "loader/os/linux/forked_child.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard::os {
namespace {

[[noreturn]] void Leave(void* /*unused*/ = nullptr) { _exit(1); }

bool MeansCrash(int number) {
  return number == SIGABRT || number == SIGBUS || number == SIGFPE || number == SIGILL ||
         number == SIGSEGV || number == SIGSYS || number == SIGTRAP;
}

// A signal that the program would have lived through must not end the child, or a driver is blamed.
void RemoveSignalHandlers() {
  for (int number = 1; number < NSIG; ++number) {
    const bool was_default = signal(number, SIG_DFL) == SIG_DFL;
    if (!was_default && !MeansCrash(number) && number != SIGCHLD) signal(number, SIG_IGN);
  }
  const sigset_t none = {};
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

// The last handler to be added runs first. The thread's own destructors run before any, where the
// C library has them.
void PreemptExitHandlers() {
  for (const char* name : {"__cxa_atexit", "__cxa_thread_atexit_impl"}) {
    using Add = int(void (*handler)(void*), void* argument, void* library);
    auto* add = reinterpret_cast<Add*>(dlsym(RTLD_DEFAULT, name));
    if (add != nullptr) add(Leave, nullptr, reinterpret_cast<void*>(&PreemptExitHandlers));
  }
}

// A limit of 0 would still start the system's crash reporter. The kernel takes 1 to mean neither.
void DumpNoCore() {
  const rlimit limit = {1, 1};
  if (setrlimit(RLIMIT_CORE, &limit) != 0) prctl(PR_SET_DUMPABLE, 0);
}

// They are replaced and not closed, or the program's buffered output could land in a driver's file.
void DisconnectDescriptors() {
  unsigned highest = 1023;
  const auto note = [](std::string_view name, void* most) {
    unsigned& known = *static_cast<unsigned*>(most);
    if (unsigned number = 0; ParseNumber(name, number)) known = std::max(known, number);
  };
  ListFolder("/proc/self/fd", note, &highest);
  const int nowhere = open("/dev/null", O_RDWR);
  if (nowhere < 0) Leave();
  for (int descriptor = 0; descriptor <= static_cast<int>(highest); ++descriptor) {
    const bool is_open = dup2(descriptor, descriptor) >= 0;
    if (is_open) dup2(nowhere, descriptor);
  }
}

// If another thread was inside the dynamic linker at the fork, we fail here and not in a driver.
void TryDynamicLinker() {
  dl_iterate_phdr([](dl_phdr_info*, size_t, void*) { return 1; }, nullptr);
  dlopen(nullptr, RTLD_LAZY);
}

}  // namespace

void RunForkedChild(pid_t parent, ChildWork* work, void* shared) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) Leave();
  // Out of the terminal's reach, in a group that can be killed as one.
  setsid();
  DumpNoCore();
  DisconnectDescriptors();
  RemoveSignalHandlers();
  PreemptExitHandlers();
  TryDynamicLinker();
  work(shared);
  _exit(0);
}

}  // namespace switchyard::os
