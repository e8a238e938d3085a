// Between cldoctor and each probe stands a keeper process. Whatever a driver starts becomes the
// keeper's child once the probe is gone, so the keeper can end all its children. cldoctor could
// not: it may have children from before it began, such as the `tee` of `cldoctor > >(tee file)`.

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "tools/cldoctor/system/channel_memory.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

constexpr int kCannotRun = 127;

template <typename Result>
Result Checked(Result result) {
  if (result == Result{-1}) {
    throw OwnFailure(fmt::format("cannot start a probe: {}", std::strerror(errno)));
  }
  return result;
}

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Reset(-1); }

  int number() const { return number_; }
  void Reset(int number) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }

 private:
  int number_;
};

struct Unmap {
  size_t size;
  void operator()(void* memory) const { munmap(memory, size); }
};

using Mapping = std::unique_ptr<void, Unmap>;

Mapping MapShared(size_t size, int flags, int file) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | flags, file, 0);
  Checked(reinterpret_cast<intptr_t>(memory));
  return {memory, Unmap{size}};
}

// Returns only if it fails, with the error.
int Exec(const Strings& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  return errno;
}

Ending EndingOf(int status) {
  if (WIFEXITED(status)) {
    const int code = WEXITSTATUS(status);
    return {Ending::Kind::kExited, code, fmt::format("exit code {}", code)};
  }
  const int number = WTERMSIG(status);
  return {Ending::Kind::kKilled, 128 + number,
          fmt::format("signal {} ({})", number, strsignal(number))};
}

// A process stuck inside a kernel driver cannot be killed, and must not hold us too.
bool KillAndReap(pid_t child, int* status) {
  kill(child, SIGKILL);
  const int64_t deadline = Milliseconds() + 2000;
  while (waitpid(child, status, WNOHANG) == 0) {
    if (Milliseconds() > deadline) return false;
    poll(nullptr, 0, 1);
  }
  return true;
}

void EndOwnChildren() {
  const std::string list = fmt::format("/proc/self/task/{}/children", getpid());
  while (FILE* children = std::fopen(list.c_str(), "re")) {
    int child = 0;
    const bool found = std::fscanf(children, "%d", &child) == 1;  // NOLINT(cert-err34-c)
    std::fclose(children);
    if (!found || !KillAndReap(child, nullptr)) return;
  }
}

// Not reaping it yet keeps its number, and so its group's, from being reused.
bool HasEnded(pid_t child) {
  siginfo_t info = {};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// The keeper's whole life. It starts with every signal blocked. SIGTERM, which also comes when
// cldoctor dies, tells it to stop the probe.
[[noreturn]] void Keep(pid_t doctor, const Strings& command, int* probe_status) {
  setpgid(0, 0);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != doctor) _exit(0);
  sigset_t signals;
  sigemptyset(&signals);
  const pid_t probe = fork();
  if (probe == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &signals, nullptr);
    std::fputs(std::strerror(Exec(command)), stderr);
    _exit(kCannotRun);
  }
  if (probe < 0) {
    std::perror("fork");
    _exit(0);
  }
  setpgid(probe, probe);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGTERM);
  while (!HasEnded(probe) && sigwaitinfo(&signals, nullptr) != SIGTERM) continue;
  kill(-probe, SIGKILL);
  if (KillAndReap(probe, probe_status)) EndOwnChildren();
  _exit(0);
}

// Growing a file past `ulimit -f` raises a signal, and only then gives an error.
void Resize(int file, size_t size) {
  const auto before = std::signal(SIGXFSZ, SIG_IGN);
  const int result = ftruncate(file, static_cast<off_t>(size));
  std::signal(SIGXFSZ, before);
  Checked(result);
}

// Passes on the signals that ask us to end. `watched` are blocked.
Ending WaitInForeground(pid_t child, const sigset_t& watched) {
  int status = 0;
  int passed_on = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    // The terminal sends Ctrl-C and Ctrl-\ to the program too, and we go on to report on it.
    const int number = sigwaitinfo(&watched, nullptr);
    if (number != SIGTERM && number != SIGHUP) continue;
    kill(child, number);
    passed_on = number;
  }
  // The program may have ended of a signal that we have yet to take.
  const timespec no_time = {};
  while (sigtimedwait(&watched, nullptr, &no_time) > 0) continue;
  Ending ending = EndingOf(status);
  ending.signal_passed_on = passed_on;
  return ending;
}

}  // namespace

struct ProbeProcess::State {
  Mapping channel_mapping;
  Mapping status_mapping;
  ChannelMemory channel;
  Descriptor output;
  pid_t keeper = 0;  // Zero once it is reaped.

  int* status() const { return static_cast<int*>(status_mapping.get()); }

  void StopKeeper() {
    if (keeper == 0) return;
    kill(keeper, SIGTERM);
    waitpid(std::exchange(keeper, 0), nullptr, 0);
  }
};

ProbeProcess::ProbeProcess(const std::string& program, std::string_view request)
    : state_(std::make_unique<State>()) {
  // glibc has a function for this only from 2.27.
  const Descriptor memory(static_cast<int>(Checked(syscall(SYS_memfd_create, "cldoctor", 0))));
  Resize(memory.number(), ChannelMemory::SizeFor(request));
  state_->channel_mapping = MapShared(ChannelMemory::SizeFor(request), 0, memory.number());
  state_->channel = ChannelMemory(state_->channel_mapping.get(), request);
  state_->status_mapping = MapShared(sizeof(int), MAP_ANONYMOUS, -1);
  *state_->status() = SIGKILL;  // It stays so if the keeper is killed, and the probe with it.
  int ends[2];
  Checked(pipe2(ends, O_CLOEXEC));
  state_->output.Reset(ends[0]);
  const Descriptor printing(ends[1]);
  const Descriptor nothing(Checked(open("/dev/null", O_RDONLY | O_CLOEXEC)));

  const ScopedVariables folders(KeepRootOutOfUsersFolders());
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t doctor = getpid();
  const pid_t keeper = fork();
  if (keeper == 0) {
    dup2(nothing.number(), STDIN_FILENO);
    dup2(printing.number(), STDOUT_FILENO);
    dup2(printing.number(), STDERR_FILENO);
    Keep(doctor, {program, std::to_string(memory.number())}, state_->status());
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  state_->keeper = Checked(keeper);
}

ProbeProcess::~ProbeProcess() { state_->StopKeeper(); }

bool ProbeProcess::Wait(std::string& printed) {
  pollfd output = {state_->output.number(), POLLIN, 0};
  if (poll(&output, 1, /*timeout=*/50) <= 0) return HasEnded(state_->keeper);
  char buffer[65536];
  const ssize_t count = read(output.fd, buffer, sizeof(buffer));
  if (count > 0) printed.append(buffer, count);
  // The keeper holds the pipe open until it is done.
  return count == 0;
}

Ending ProbeProcess::Finish() {
  state_->StopKeeper();
  return EndingOf(*state_->status());
}

std::string_view ProbeProcess::answer() const { return state_->channel.answer(); }

Ending RunInForeground(const Strings& command, ProgramOutput output) {
  // It closes unused if the program starts.
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw OwnFailure(std::strerror(errno));
  const Descriptor failure(ends[0]);
  sigset_t watched;
  sigset_t blocked_before;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&watched, number);
  sigprocmask(SIG_BLOCK, &watched, &blocked_before);
  const auto on_child_before = std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child == 0) {
    // The program starts with the signals that it would have had without us.
    std::signal(SIGCHLD, on_child_before);
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    if (output == ProgramOutput::kToStandardError) dup2(STDERR_FILENO, STDOUT_FILENO);
    const int error = Exec(command);
    _exit(write(ends[1], &error, sizeof(error)) > 0 ? kCannotRun : 1);
  }
  int error = errno;
  close(ends[1]);
  const bool started = child > 0 && read(failure.number(), &error, sizeof(error)) <= 0;
  Ending ending = child > 0 ? WaitInForeground(child, watched) : Ending{};
  sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
  if (!started) return {Ending::Kind::kNotStarted, kCannotRun, std::strerror(error)};
  return ending;
}

}  // namespace switchyard::doctor
