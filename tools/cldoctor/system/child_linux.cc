#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>

#include "tools/cldoctor/system/child.h"

namespace switchyard::doctor {
namespace {

constexpr int kCannotRun = 127;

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

Ending RunInForeground(const Strings& command, ProgramOutput output) {
  // It closes unused if the program starts.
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
    // The program starts with the signals that it would have had without us.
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
  Ending ending = child > 0 ? WaitInForeground(child, watched) : Ending{};
  sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
  if (!started) return {Ending::Kind::kNotStarted, kCannotRun, std::strerror(error)};
  return ending;
}

}  // namespace switchyard::doctor
