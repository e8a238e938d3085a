// Starts a helper process on Linux, reads its output and collects its exit status. A helper process
// is really two: a keeper, and the keeper's child that loads drivers. helper_spawn.h describes
// both.

#include "loader/os/helper_process.h"

#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "loader/base/compiler.h"
#include "loader/os/linux/helper_host.h"
#include "loader/os/linux/helper_spawn.h"
#include "loader/os/linux/kernel_files.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/process.h"

#ifdef __GLIBC__
// This is glibc's other name for clone. ThreadSanitizer treats any call of clone as a fork.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" int __clone(int (*function)(void*), void* stack, int flags, void* argument, ...);
#endif

namespace switchyard::os {
namespace {

#ifdef __GLIBC__
constexpr auto* kClone = __clone;
#else
constexpr auto* kClone = clone;
#endif

// Owns a descriptor, and moves it above the numbers that the helper process's own descriptors will
// take.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0 || number > kHelperDescriptor) return;
    number_ = fcntl(number, F_DUPFD_CLOEXEC, kHelperDescriptor + 1);
    close(number);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }
  int Release() { return std::exchange(number_, -1); }

 private:
  int number_;
};

// Hardened services have seccomp filters that kill a process just for calling memfd_create. So
// under any filter the loader uses a file in /dev/shm.
int CreateMemoryFile(const HelperCommand& command) {
  if (!command.is_loader || !HasSeccompFilter()) {
    // This is a raw system call because glibc has memfd_create only from 2.27, and the loader must
    // run on 2.17. Linux has the call from 3.17.
    constexpr unsigned kCloseOnExec = 1;
    const long file = syscall(SYS_memfd_create, "switchyard", kCloseOnExec);
    if (file >= 0 || errno != ENOSYS) return static_cast<int>(file);
  }
  char path[] = "/dev/shm/switchyard-XXXXXX";
  const int file = mkostemp(path, O_CLOEXEC);
  if (file >= 0) unlink(path);
  return file;
}

Text InitialMemory(std::string_view command, std::string_view content) {
  const HelperHeader header = {.command_size = static_cast<uint32_t>(command.size() / 8 * 8 + 8)};
  Text memory({reinterpret_cast<const char*>(&header), sizeof(header)});
  memory.Append(command);
  memory.Append({"\0\0\0\0\0\0\0", header.command_size - command.size()});
  memory.Append(content);
  return memory;
}

struct Launch {
  std::string_view command;
  posix_spawn_file_actions_t actions;
  sigset_t all_signals;
  pid_t keeper;
};

int SpawnKeeper(void* context) {
  Launch& launch = *static_cast<Launch*>(context);
  return Spawn(launch.command, &launch.actions, launch.all_signals, launch.keeper);
}

// Any child that has called exec sends SIGCHLD when it ends. To avoid that signal, a clone that
// sends none starts the keeper and exits at once, and the system adopts the keeper. Like
// posix_spawn's own child, the clone shares this process's memory while this thread waits.
int SpawnKeeperAsOrphan(Launch& launch) {
  constexpr size_t kStackBytes = size_t{256} * 1024;
  void* stack = mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return errno;
  const pid_t starter =
      kClone(SpawnKeeper, static_cast<char*>(stack) + kStackBytes, CLONE_VM | CLONE_VFORK, &launch);
  int error = errno;
  if (int status = 0; starter > 0) {
    error = waitpid(starter, &status, __WALL) == starter ? WEXITSTATUS(status) : 0;
  }
  munmap(stack, kStackBytes);
  launch.keeper = 0;
  return error;
}

// Returns zero or a value of errno. `child` stays zero if the keeper is left an orphan.
int StartKeeper(std::string_view command, int memory, int output, pid_t& child) {
  Launch launch = {.command = command};
  sigfillset(&launch.all_signals);
  posix_spawn_file_actions_t* actions = &launch.actions;
  int error = posix_spawn_file_actions_init(actions);
  if (error != 0) return error;
  if (posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) != 0 ||
      posix_spawn_file_actions_adddup2(actions, output, STDOUT_FILENO) != 0 ||
      posix_spawn_file_actions_adddup2(actions, output, STDERR_FILENO) != 0 ||
      posix_spawn_file_actions_adddup2(actions, memory, kHelperDescriptor) != 0) {
    error = ENOMEM;
  } else {
    // No signal handler of the program may run in a process that shares the program's memory.
    sigset_t blocked_before;
    sigprocmask(SIG_SETMASK, &launch.all_signals, &blocked_before);
    error = HandlesSigchld() ? SpawnKeeperAsOrphan(launch) : SpawnKeeper(&launch);
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
  }
  posix_spawn_file_actions_destroy(actions);
  if (error == 0) child = launch.keeper;
  return error;
}

Ending DecodeWaitStatus(int status) {
  using Kind = Ending::Kind;
  if (WIFEXITED(status)) {
    // The dynamic linker exits with this code when a lazily bound function does not exist.
    constexpr int kMissingSymbol = 127;
    const int code = WEXITSTATUS(status);
    return {code == kMissingSymbol ? Kind::kFailedToLoad : Kind::kExited, code == 0,
            Format("exit code {}", {code})};
  }
  const int number = WTERMSIG(status);
  const bool is_crash = number == SIGABRT || number == SIGBUS || number == SIGFPE ||
                        number == SIGILL || number == SIGSEGV || number == SIGTRAP;
  return {is_crash ? Kind::kCrashed : Kind::kKilled, false, Format("signal {}", {number}),
          strsignal(number)};
}

}  // namespace

bool HelperProcess::Fail(int error) {
  error_ = FailureOf(error).error;
  return false;
}

bool HelperProcess::Start(const HelperCommand& command, std::string_view content, size_t room) {
  const NoCancellation no_cancellation;
  const Text initial = InitialMemory(command.words, content);
  if (initial.failed()) return Fail(ENOMEM);
  const size_t size = initial.size() + room;
  if (!IsWithinFileSizeLimit(size)) return Fail(EFBIG);
  const Descriptor memory(CreateMemoryFile(command));
  if (memory.number() < 0 ||
      write(memory.number(), initial.c_str(), initial.size()) !=
          static_cast<ssize_t>(initial.size()) ||
      ftruncate(memory.number(), static_cast<off_t>(size)) != 0) {
    return Fail(errno);
  }
  void* mapping = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory.number(), 0);
  if (mapping == MAP_FAILED) return Fail(errno);
  mapping_ = mapping;
  mapping_size_ = size;
  shared_ = static_cast<HelperHeader*>(mapping)->payload();

  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return Fail(errno);
  Descriptor reading(ends[0]);
  const Descriptor writing(ends[1]);
  if (reading.number() < 0 || writing.number() < 0) return Fail(EMFILE);
  const int error = StartKeeper(command.words, memory.number(), writing.number(), child_);
  if (error != 0) return Fail(error);
  output_ = reading.Release();
  return true;
}

// The keeper holds the pipe open until it has finished. A child that the program has forked may
// hold the pipe open for longer, so `has_ended` is checked too.
bool HelperProcess::Wait(Text& printed) {
  const NoCancellation no_cancellation;
  pollfd output = {output_, POLLIN, 0};
  if (poll(&output, 1, /*timeout=*/50) <= 0) {
    return AtomicLoad<kAcquire>(static_cast<HelperHeader*>(mapping_)->has_ended) != 0;
  }
  char buffer[4096];
  const ssize_t count = read(output_, buffer, sizeof(buffer));
  if (count > 0) printed.Append({buffer, static_cast<size_t>(count)});
  return count == 0 || (count < 0 && errno != EINTR);
}

Ending HelperProcess::Finish() {
  if (mapping_ == nullptr) return {};
  const NoCancellation no_cancellation;
  HelperHeader& header = *static_cast<HelperHeader*>(mapping_);
  if (output_ >= 0) {
    constexpr uint32_t kLongestWaitMicroseconds = 5'000'000;
    AtomicStore<kRelease>(header.must_stop, 1);
    const uint32_t began = Microseconds();
    for (Text unused; !Wait(unused) && Microseconds() - began < kLongestWaitMicroseconds;) {
      unused.Truncate(0);
    }
    close(std::exchange(output_, -1));
  }
  // If the keeper failed before it could write to the header, its own exit status is the only
  // information.
  int keeper_status = SIGKILL;
  if (child_ != 0) Reap(std::exchange(child_, 0), &keeper_status);
  return DecodeWaitStatus(header.has_keeper != 0 ? header.worker_status : keeper_status);
}

HelperProcess::~HelperProcess() {
  if (output_ >= 0) Finish();
  if (mapping_ != nullptr) munmap(mapping_, mapping_size_);
}

}  // namespace switchyard::os
