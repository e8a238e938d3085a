#include "loader/os/process.h"

#include <sys/auxv.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>

#include "loader/base/strings.h"
#include "loader/os/linux/input_file.h"
#include "loader/os/linux/no_cancellation.h"

namespace switchyard::os {

bool ReadVariable(const char* name, Text& value) {
  const char* found = std::getenv(name);
  if (found != nullptr) value.Append(found);
  return found != nullptr;
}

void ListVariables(char initial, void (*visit)(std::string_view entry, void* context),
                   void* context) {
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    if (**entry == initial || initial == kAnyInitial) visit(*entry, context);
  }
}

Text ProgramPath() {
  char path[PATH_MAX];
  // Started as `ld.so PROGRAM`, as some bundles are, the process's own file is the dynamic linker.
  const bool runs_under_linker = getauxval(AT_BASE) == 0 && !IsPrivileged();
  if (runs_under_linker && realpath(program_invocation_name, path) != nullptr) return Text(path);
  const ssize_t size = readlink("/proc/self/exe", path, sizeof(path));
  return Text({path, size > 0 ? static_cast<size_t>(size) : 0});
}

Text ProgramArguments() {
  Text words;
  AppendProcFile("/proc/self/cmdline", words);
  std::string_view arguments = words;
  TakeUntil(arguments, '\0');
  return Text(arguments);
}

bool ListProgramNames(Vector<Text>& names) {
  const auto add = [&](Text name) { return !name.failed() && names.Append(std::move(name)); };
  if (!add(ProgramPath())) return false;
  // Whoever starts a program chooses these freely.
  if (IsPrivileged()) return true;
  if (Text script = ScriptPath(); !script.empty() && !add(std::move(script))) return false;
  const char* started_as[] = {reinterpret_cast<const char*>(getauxval(AT_EXECFN)),
                              program_invocation_name};
  return std::ranges::all_of(started_as,
                             [&](const char* name) { return name == nullptr || add(Text(name)); });
}

bool IsPrivileged() { return getauxval(AT_SECURE) != 0; }

uint32_t ProcessId() { return static_cast<uint32_t>(getpid()); }

// Each thread has its own errno.
uintptr_t ThreadId() { return reinterpret_cast<uintptr_t>(&errno); }

void SleepBriefly() {
  const NoCancellation no_cancellation;
  const timespec span = {.tv_sec = 0, .tv_nsec = 200'000};
  nanosleep(&span, nullptr);
}

uint32_t Microseconds() {
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<uint32_t>(now.tv_sec) * 1'000'000 + static_cast<uint32_t>(now.tv_nsec / 1000);
}

// Writing to a closed pipe, or past `ulimit -f`, raises a signal that the program must not get.
void WriteLogLine(const Text& line) {
  const NoCancellation no_cancellation;
  sigset_t raised_by_write;
  sigset_t blocked_before;
  sigemptyset(&raised_by_write);
  sigaddset(&raised_by_write, SIGPIPE);
  sigaddset(&raised_by_write, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &raised_by_write, &blocked_before);
  if (write(STDERR_FILENO, line.c_str(), line.size()) < 0 && (errno == EPIPE || errno == EFBIG)) {
    const timespec no_wait = {};
    sigtimedwait(&raised_by_write, nullptr, &no_wait);
  }
  sigprocmask(SIG_SETMASK, &blocked_before, nullptr);
}

}  // namespace switchyard::os
