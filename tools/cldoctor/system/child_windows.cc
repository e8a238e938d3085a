// Runs programs on Windows with CreateProcessW. A watched program is put in a job object, so that
// it can be killed with all its descendants.

#include <csignal>
#include <memory>

#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

// Quotes an argument for CommandLineToArgvW. Backslashes are doubled only before a quotation mark.
std::string Quoted(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) return word;
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char character : word) {
    if (character == '"') quoted.append(backslashes + 1, '\\');
    backslashes = character == '\\' ? backslashes + 1 : 0;
    quoted += character;
  }
  return quoted.append(backslashes, '\\') + '"';
}

bool Start(Strings command, STARTUPINFOW startup, DWORD flags, PROCESS_INFORMATION& process) {
  for (std::string& word : command) word = Quoted(word);
  startup.cb = sizeof(startup);
  const os::Wide line(Join(command, " "));
  return CreateProcessW(nullptr, const_cast<wchar_t*>(line.c_str()), nullptr, nullptr, TRUE, flags,
                        nullptr, nullptr, &startup, &process) != FALSE;
}

Ending EndingOf(const Handle& process) {
  DWORD code = 0;
  GetExitCodeProcess(process.get(), &code);
  const auto status = static_cast<int>(code);
  if (status >= 0) return {Ending::Kind::kExited, status, fmt::format("exit code {}", code)};
  // Exception codes start at 0x80000000 or 0xC0000000, and the code of a C++ exception is above
  // 0xE0000000. The exit code of a program that returns -1 is in none of those ranges.
  const bool is_exception = code < 0xF000'0000 && code != STATUS_CONTROL_C_EXIT;
  return {.kind = Ending::Kind::kKilled,
          .status = status,
          .words = fmt::format("exception 0x{:08x}", code),
          .is_crash = is_exception};
}

}  // namespace

Ending RunInForeground(const Strings& command, ProgramOutput output, const Watcher& watcher) {
  STARTUPINFOW startup = {};
  if (output == ProgramOutput::kToStandardError) {
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  }
  PROCESS_INFORMATION started = {};
  if (!Start(command, startup, CREATE_SUSPENDED, started))
    return {Ending::Kind::kNotStarted, 127, LastError()};
  const Handle process(started.hProcess);
  // The job will also contain the processes that the program starts.
  const Handle job(watcher ? CreateJobObjectW(nullptr, nullptr) : nullptr);
  if (job) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_BREAKAWAY_OK;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    AssignProcessToJobObject(job.get(), process.get());
  }
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  // Ctrl-C ends the program. cldoctor ignores it, in order to report on the program.
  SetConsoleCtrlHandler(nullptr, TRUE);
  while (watcher &&
         WaitForSingleObject(process.get(), kMillisecondsBetweenWatches) == WAIT_TIMEOUT) {
    if (watcher() == NextStep::kContinue) continue;
    TerminateJobObject(job.get(), 1);
    TerminateProcess(process.get(), 1);
    break;
  }
  WaitForSingleObject(process.get(), INFINITE);
  SetConsoleCtrlHandler(nullptr, FALSE);
  Ending ending = EndingOf(process);
  ending.process = started.dwProcessId;
  return ending;
}

std::string RunAndCapture(const Strings& command) {
  SECURITY_ATTRIBUTES inherited = {.nLength = sizeof(inherited), .bInheritHandle = TRUE};
  HANDLE read_end = nullptr;
  STARTUPINFOW startup = {.dwFlags = STARTF_USESTDHANDLES};
  if (!CreatePipe(&read_end, &startup.hStdOutput, &inherited, 0)) return {};
  const Handle reading(read_end);
  SetHandleInformation(read_end, HANDLE_FLAG_INHERIT, 0);
  PROCESS_INFORMATION started = {};
  const bool has_started = Start(command, startup, /*flags=*/0, started);
  CloseHandle(startup.hStdOutput);
  if (!has_started) return {};
  CloseHandle(started.hThread);
  CloseHandle(started.hProcess);
  std::string output;
  char block[4096];
  for (DWORD size = 0; ReadFile(read_end, block, sizeof(block), &size, nullptr);)
    output.append(block, size);
  return output;
}

std::vector<int> TerminationSignals() { return {SIGINT, SIGTERM}; }

}  // namespace switchyard::doctor
