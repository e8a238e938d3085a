// Contains the code that runs inside a helper process on Linux. The keeper process starts and
// supervises the worker process, which loads the drivers. helper_spawn.h describes both.

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cstdlib>

#include "loader/base/compiler.h"
#include "loader/base/strings.h"
#include "loader/os/helper_process.h"
#include "loader/os/linux/helper_spawn.h"
#include "loader/os/linux/kernel_files.h"
#include "loader/os/posix/input_file.h"

#ifndef __GLIBC__
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __libc_start_main(int (*main)(), int argc, char** argv, void*, void*, void*);
#endif

namespace switchyard::os {
namespace {

// Maps the shared memory. Returns null unless a HelperProcess has started this process.
HelperHeader* MapHeader() {
  uint64_t magic = 0;
  struct stat file;
  if (fstat(kHelperDescriptor, &file) != 0 ||
      pread(kHelperDescriptor, &magic, sizeof(magic), 0) <= 0 || magic != HelperHeader::kMagic) {
    return nullptr;
  }
  void* memory = mmap(nullptr, static_cast<size_t>(file.st_size), PROT_READ | PROT_WRITE,
                      MAP_SHARED, kHelperDescriptor, 0);
  return memory != MAP_FAILED ? static_cast<HelperHeader*>(memory) : nullptr;
}

// Closes the descriptors that the program opened without O_CLOEXEC.
void CloseInheritedDescriptors() {
  Vector<unsigned> numbers;
  const auto note = [](std::string_view name, void* list) {
    unsigned number = 0;
    if (ParseNumber(name, number) && number > kHelperDescriptor) {
      static_cast<Vector<unsigned>*>(list)->Append(number);
    }
  };
  ListFolder("/proc/self/fd", note, &numbers);
  for (const unsigned number : numbers) close(static_cast<int>(number));
}

// The child is not reaped yet, so that its process ID, which is also its group's ID, cannot be
// reused.
bool HasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Whether the program still wants the helper process. The output is a pipe to the program, and poll
// reports an error on it once the program has ended.
bool IsStillWanted(const HelperHeader& header) {
  pollfd output = {STDOUT_FILENO, 0, 0};
  return AtomicLoad<kAcquire>(header.must_stop) == 0 && poll(&output, 1, 0) <= 0;
}

// The keeper is a subreaper, so any process that a driver started has become the keeper's child by
// this time.
void KillOwnChildren() {
  const Text path = Format("/proc/self/task/{}/children", {getpid()});
  for (;;) {
    Text children;
    AppendProcFile(path.c_str(), children);
    std::string_view list = children;
    unsigned child = 0;
    if (!TakeNumber(list, child)) return;
    kill(static_cast<pid_t>(child), SIGKILL);
    if (!Reap(static_cast<pid_t>(child), nullptr)) return;
  }
}

// The keeper's main function. Every signal is blocked while it runs.
[[noreturn]] void RunKeeper(HelperHeader& header) {
  setsid();
  CloseInheritedDescriptors();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
  header.has_keeper = 1;
  sigset_t signals;
  sigemptyset(&signals);
  int status = SIGKILL;
  if (pid_t worker = 0;
      Spawn({header.command(), header.command_size}, nullptr, signals, worker) == 0) {
    sigaddset(&signals, SIGCHLD);
    const timespec poll_interval = {.tv_sec = 0, .tv_nsec = 20'000'000};
    while (!HasEnded(worker) && IsStillWanted(header))
      sigtimedwait(&signals, nullptr, &poll_interval);
    kill(worker, SIGKILL);
    kill(-worker, SIGKILL);
    if (Reap(worker, &status)) KillOwnChildren();
  }
  header.worker_status = status;
  AtomicStore<kRelease>(header.has_ended, 1);
  _exit(0);
}

// A core limit of 0 would still start the system's crash reporter. With a limit of 1, the kernel
// neither starts the reporter nor writes a core file.
void DisableCoreDumps() {
  const rlimit limit = {1, 1};
  if (setrlimit(RLIMIT_CORE, &limit) != 0) prctl(PR_SET_DUMPABLE, 0);
}

}  // namespace

void* BecomeHelper() {
  HelperHeader* header = MapHeader();
  if (header == nullptr) return nullptr;
  if (header->has_keeper == 0) RunKeeper(*header);
  close(kHelperDescriptor);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The worker leads a process group, so that the keeper can kill the whole group at once.
  setsid();
  DisableCoreDumps();
  return header->payload();
}

void RunAsProgram(int (*main)()) {
#ifndef __GLIBC__
  // glibc is fully initialised once the dynamic linker is done. musl leaves some initialisation,
  // such as the program's name, to __libc_start_main. That function expects the environment to
  // follow the arguments, and there is one argument.
  __libc_start_main(main, 1, environ - 2, nullptr, nullptr, nullptr);
#endif
  ExitHelper(main());
}

bool MayBeHelperAtFirstCall() { return false; }

void ExitHelper(int status) { _exit(status); }

}  // namespace switchyard::os
