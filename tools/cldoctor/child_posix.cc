#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>

#include "tools/cldoctor/child.h"

namespace switchyard::doctor {
namespace {

constexpr int kCannotRun = 127;

[[noreturn]] void Become(const Arguments& command) {
  Vector<char*> words;
  for (const Text& word : command) words.Append(const_cast<char*>(word.c_str()));
  words.Append(nullptr);
  execvp(words[0], words.begin());
  std::perror("cldoctor: cannot run the program");
  _exit(kCannotRun);
}

Ending NotStarted() { return {Ending::Kind::kNotStarted, kCannotRun, Text(std::strerror(errno))}; }

Ending EndingOf(int status) {
  if (WIFEXITED(status)) {
    return {Ending::Kind::kExited, WEXITSTATUS(status),
            Format("exit code %", {WEXITSTATUS(status)})};
  }
  const int number = WTERMSIG(status);
  return {Ending::Kind::kKilled, 128 + number, Format("signal % (%)", {number, strsignal(number)})};
}

int64_t Milliseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return int64_t{now.tv_sec} * 1000 + now.tv_nsec / 1'000'000;
}

// Reads what is ready. False if there was nothing.
bool Drain(pollfd (&pipes)[2], int wait_milliseconds, Captured& captured) {
  if (poll(pipes, 2, wait_milliseconds) <= 0) return false;
  for (pollfd& pipe : pipes) {
    if (pipe.revents == 0) continue;
    char buffer[65536];
    const ssize_t count = read(pipe.fd, buffer, sizeof(buffer));
    if (count <= 0) {
      close(std::exchange(pipe.fd, -1));
    } else if (&pipe == pipes) {
      captured.AddOutput({buffer, static_cast<size_t>(count)});
    } else {
      captured.AddErrors({buffer, static_cast<size_t>(count)});
    }
  }
  return true;
}

// A helper that left the child's process group became our own child when its parent died.
void EndOrphans() {
  const Text list = Format("/proc/self/task/%/children", {getpid()});
  while (FILE* children = std::fopen(list.c_str(), "re")) {
    int orphan = 0;
    const bool found = std::fscanf(children, "%d", &orphan) == 1;  // NOLINT(cert-err34-c)
    std::fclose(children);
    if (!found || kill(orphan, SIGKILL) != 0) return;
    waitpid(orphan, nullptr, 0);
  }
}

// A process stuck inside a kernel driver cannot be killed, and must not hold us too.
bool Reap(pid_t child, int& status) {
  const int64_t deadline = Milliseconds() + 2000;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (Milliseconds() > deadline) return false;
    poll(nullptr, 0, 1);
  }
  return true;
}

bool HasEnded(pid_t child) {
  siginfo_t info = {};
  // Not reaping it yet keeps its number, and so its group's, from being reused.
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

Captured RunCaptured(const Arguments& command, unsigned timeout_seconds) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::signal(SIGCHLD, SIG_DFL);
  int output[2];
  int errors[2];
  if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) return {NotStarted()};
  const pid_t child = fork();
  if (child < 0) return {NotStarted()};
  if (child == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output[1], STDOUT_FILENO);
    dup2(errors[1], STDERR_FILENO);
    Become(command);
  }
  setpgid(child, child);
  close(output[1]);
  close(errors[1]);

  Captured captured;
  pollfd pipes[2] = {{output[0], POLLIN, 0}, {errors[0], POLLIN, 0}};
  const int64_t deadline = Milliseconds() + int64_t{timeout_seconds} * 1000;
  while (!HasEnded(child) && Milliseconds() < deadline) Drain(pipes, 2, captured);
  const bool timed_out = !HasEnded(child);
  kill(-child, SIGKILL);
  kill(child, SIGKILL);
  int status = 0;
  if (Reap(child, status)) EndOrphans();
  for (int round = 0; round < 64 && Drain(pipes, 0, captured);) ++round;
  for (const pollfd& pipe : pipes) close(pipe.fd);
  captured.ending = timed_out ? Ending{Ending::Kind::kTimedOut} : EndingOf(status);
  return captured;
}

Ending RunInForeground(const Arguments& command) {
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t child = fork();
  if (child < 0) return NotStarted();
  if (child == 0) Become(command);
  // Ctrl-C ends the program, and we go on to sum up its trace.
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGQUIT, SIG_IGN);
  int status = 0;
  waitpid(child, &status, 0);
  std::signal(SIGINT, SIG_DFL);
  return EndingOf(status);
}

void PrepareToCrash() {
  const rlimit none = {};
  setrlimit(RLIMIT_CORE, &none);
}

}  // namespace switchyard::doctor
