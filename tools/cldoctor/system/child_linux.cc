// Runs programs on Linux with fork and exec. While it waits, it forwards termination signals to the
// program, and can kill the program with all its descendants.

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <map>

#include "loader/os/linux/kernel_files.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {
namespace {

constexpr int kCannotRun = 127;

// Returns only if exec fails. The result is then errno.
int Exec(const Strings& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  return errno;
}

Ending EndingOf(int status) {
  constexpr int kFaults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
  if (WIFEXITED(status)) {
    const int code = WEXITSTATUS(status);
    return {.kind = Ending::Kind::kExited,
            .status = code,
            .words = fmt::format("exit code {}", code),
            .exited_after_child_crash = std::ranges::count(kFaults, code - 128) != 0};
  }
  const int number = WTERMSIG(status);
  return {.kind = Ending::Kind::kKilled,
          .status = 128 + number,
          .words = fmt::format("signal {} ({})", number, strsignal(number)),
          .is_crash = std::ranges::count(kFaults, number) != 0};
}

// The program is in cldoctor's process group, so that it can use the terminal. The group therefore
// cannot be killed as a whole, and the program's descendants must be looked up in /proc.
void KillWithDescendants(pid_t root) {
  std::multimap<pid_t, pid_t> children;
  for (const std::string& name : NamesIn("/proc")) {
    unsigned process = 0;
    if (!ParseNumber(name, process)) continue;
    // In the stat file, the parent's id follows the name, which is in brackets, and the state.
    Text status;
    os::AppendProcFile(fmt::format("/proc/{}/stat", name).c_str(), status);
    const Strings fields = Split(Tail(status, status.view().rfind(')') + 1), ' ');
    if (unsigned parent = 0; fields.size() > 1 && ParseNumber(fields[1], parent))
      children.emplace(parent, process);
  }
  for (std::vector<pid_t> to_kill = {root}; !to_kill.empty();) {
    const pid_t process = to_kill.back();
    to_kill.pop_back();
    kill(process, SIGKILL);
    while (auto child = children.extract(process)) to_kill.push_back(child.mapped());
  }
}

// Waits for the child, and forwards SIGTERM and SIGHUP to it. The caller must block `watched`.
Ending WaitInForeground(pid_t child, const sigset_t& watched, Watcher watcher) {
  const timespec pause = {.tv_nsec = kMillisecondsBetweenWatches * 1'000'000L};
  int status = 0;
  int forwarded = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (watcher && watcher() == NextStep::kKill) {
      KillWithDescendants(child);
      watcher = nullptr;
    }
    // The terminal sends Ctrl-C and Ctrl-\ to the program too. cldoctor continues, to report.
    const int number = sigtimedwait(&watched, nullptr, watcher ? &pause : nullptr);
    if (number != SIGTERM && number != SIGHUP) continue;
    kill(child, number);
    forwarded = number;
  }
  // A signal that ended the program may still be pending for cldoctor. Discard any such signals.
  const timespec no_time = {};
  while (sigtimedwait(&watched, nullptr, &no_time) > 0) continue;
  Ending ending = EndingOf(status);
  ending.forwarded_signal = forwarded;
  ending.process = child;
  return ending;
}

}  // namespace

Ending RunInForeground(const Strings& command, ProgramOutput output, const Watcher& watcher) {
  // The child writes errno to this pipe if exec fails. If exec succeeds, the pipe closes empty.
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw OwnFailure(std::strerror(errno));
  sigset_t watched;
  sigset_t blocked_before;
  sigemptyset(&watched);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&watched, number);
  sigprocmask(SIG_BLOCK, &watched, &blocked_before);
  const auto on_child_before = std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child == 0) {
    // Give the program the signal mask and SIGCHLD handling that it would have without cldoctor.
    std::signal(SIGCHLD, on_child_before);
    sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
    if (output == ProgramOutput::kToStandardError) dup2(STDERR_FILENO, STDOUT_FILENO);
    const int error = Exec(command);
    _exit(write(ends[1], &error, sizeof(error)) > 0 ? kCannotRun : 1);
  }
  int error = errno;
  close(ends[1]);
  const bool started = child > 0 && read(ends[0], &error, sizeof(error)) <= 0;
  close(ends[0]);
  Ending ending = child > 0 ? WaitInForeground(child, watched, watcher) : Ending{};
  sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
  if (!started) return {Ending::Kind::kNotStarted, kCannotRun, std::strerror(error)};
  return ending;
}

std::string RunAndCapture(const Strings& command) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return {};
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    Exec(command);
    _exit(kCannotRun);
  }
  close(ends[1]);
  std::string output;
  char block[4096];
  for (ssize_t size = 0; (size = read(ends[0], block, sizeof(block))) > 0;)
    output.append(block, size);
  close(ends[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  return output;
}

std::vector<int> TerminationSignals() { return {SIGHUP, SIGINT, SIGQUIT, SIGTERM}; }

}  // namespace switchyard::doctor
