#include "loader/os/child.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "loader/base/strings.h"
#include "loader/os/linux/forked_child.h"
#include "loader/os/linux/input_file.h"
#include "loader/os/process.h"

namespace switchyard::os {
namespace {

// A number from the text of /proc/PID/status, less its first line, which holds a name that the
// program chooses. Zero if it is not there.
unsigned FieldOf(std::string_view status, std::string_view name) {
  const size_t place = status.find(name, status.find('\n'));
  std::string_view rest = Trim(Tail(Tail(status, place), name.size()));
  unsigned number = 0;
  TakeNumber(rest, number);
  return number;
}

Text ProcFile(const Piece& process, const char* name) {
  Text text;
  AppendProcFile(Format("/proc/{}/{}", {process, name}).c_str(), text);
  return text;
}

// Before Linux 5.9 there is only a mode, and no count.
unsigned SeccompFilters(std::string_view status) {
  return FieldOf(status, "Seccomp:") != 0 ? std::max(FieldOf(status, "Seccomp_filters:"), 1U) : 0;
}

}  // namespace

// A filter may kill us for a fork, and nothing tells beforehand. One that our parent has too is
// harmless, since it let us be forked. A container's first process has the container's one filter.
bool MayStartChild() {
  Text status = ProcFile("thread-self", "status");
  if (status.empty()) status = ProcFile("self", "status");
  const unsigned filters = SeccompFilters(status);
  if (filters == 0) return true;
  const unsigned parent = FieldOf(status, "PPid:");
  return filters <= (parent != 0 ? SeccompFilters(ProcFile(parent, "status")) : 1);
}

bool ChildWouldInherit(const char* library) {
  // Even this dlopen would wait for ever on a pipe.
  if (const InputFile file(library); file.opened() && !file.regular()) return false;
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (handle == nullptr) {
    dlerror();
    return false;
  }
  dlclose(handle);
  return true;
}

Child::Child(size_t shared_size) : shared_size_(shared_size) {
  void* memory =
      mmap(nullptr, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory != MAP_FAILED) shared_ = memory;
}

Child::~Child() {
  if (const auto process = static_cast<pid_t>(process_); process > 0) {
    if (!ended_) kill(process, SIGKILL);
    kill(-process, SIGKILL);
    // A driver can be stuck in the kernel, where no signal reaches it. We must not wait for that.
    constexpr uint32_t kPatienceMicroseconds = 2'000'000;
    for (const uint32_t began = Microseconds();
         !ended_ && Microseconds() - began < kPatienceMicroseconds;) {
      Poll();
    }
  }
  if (shared_ != nullptr) munmap(shared_, shared_size_);
}

bool Child::Start(ChildWork* work) {
  const NoCancellation no_cancellation;
  // No handler of the program's may run in the child before it has removed them.
  sigset_t all;
  sigset_t before;
  std::memset(&all, 0xFF, sizeof(all));
  sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t parent = getpid();
  process_ = fork();
  if (process_ == 0) RunForkedChild(parent, work, shared_);
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return process_ > 0;
}

Child::State Child::Poll() {
  SleepBriefly();
  int status = 0;
  const long found = waitpid(static_cast<pid_t>(process_), &status, WNOHANG);
  if (found == 0) return State::kRunning;
  // An error means that the program has reaped it, or has told the kernel to.
  ended_ = true;
  if (found > 0) status_ = status;
  const int signal = found > 0 && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  const bool is_from_outside =
      signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP;
  return is_from_outside ? State::kKilled : State::kEnded;
}

Text Child::DescribeEnding() const {
  if (status_ < 0) return {};
  const int status = static_cast<int>(status_);
  return WIFSIGNALED(status) ? Format("signal {}", {WTERMSIG(status)})
                             : Format("exit status {}", {WEXITSTATUS(status)});
}

uint32_t Child::StarvedMilliseconds() const {
  const Text text = ProcFile(process_, "schedstat");
  std::string_view fields = text;
  TakeUntil(fields, ' ');
  const std::string_view nanoseconds = TakeUntil(fields, ' ');
  unsigned milliseconds = 0;
  if (nanoseconds.size() > 6) ParseNumber(Head(nanoseconds, nanoseconds.size() - 6), milliseconds);
  return milliseconds;
}

bool Child::WaitsForInheritedLock() const {
  if (FieldOf(ProcFile("self", "status"), "Threads:") <= 1 ||
      FieldOf(ProcFile(process_, "status"), "Threads:") != 1) {
    return false;
  }
  return StartsWith(ProcFile(process_, "syscall"), Format("{} ", {SYS_futex}));
}

void ServeIfProgramIsChild(ChildWork* /*work*/) {}

void ServeIfChild(ChildWork* /*work*/) {}

}  // namespace switchyard::os
