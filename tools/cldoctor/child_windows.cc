#include "loader/base/strings.h"
#include "loader/os/windows/wide.h"
#include "tools/cldoctor/child.h"

namespace switchyard::doctor {
namespace {

// The quoting that CommandLineToArgvW undoes: backslashes double only before a quote.
void AppendQuoted(std::string_view word, Text& line) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string_view::npos) {
    return line.Append(word);
  }
  size_t backslashes = 0;
  const auto repeat_backslashes = [&](size_t count) {
    while (count-- != 0) line.Append("\\");
  };
  line.Append("\"");
  for (const char character : word) {
    if (character == '"') repeat_backslashes(backslashes + 1);
    backslashes = character == '\\' ? backslashes + 1 : 0;
    line.Append({&character, 1});
  }
  repeat_backslashes(backslashes);
  line.Append("\"");
}

bool Start(const Arguments& command, DWORD flags, STARTUPINFOW& startup,
           PROCESS_INFORMATION& process) {
  Text line;
  for (const Text& word : command) {
    if (!line.empty()) line.Append(" ");
    AppendQuoted(word, line);
  }
  startup.cb = sizeof(startup);
  const os::Wide wide_line(line);
  return CreateProcessW(nullptr, const_cast<wchar_t*>(wide_line.c_str()), nullptr, nullptr, TRUE,
                        flags, nullptr, nullptr, &startup, &process) != FALSE;
}

Ending NotStarted() { return {Ending::Kind::kNotStarted, 127, os::DescribeError(GetLastError())}; }

// Closes the handles too.
Ending EndingOf(const PROCESS_INFORMATION& process) {
  DWORD code = 0;
  GetExitCodeProcess(process.hProcess, &code);
  CloseHandle(process.hThread);
  CloseHandle(process.hProcess);
  const auto status = static_cast<int>(code);
  if (status >= 0) return {Ending::Kind::kExited, status, Format("exit code %", {code})};
  Text words("exception 0x");
  for (int shift = 24; shift >= 0; shift -= 8)
    AppendHexByte(static_cast<char>(code >> shift), words);
  return {Ending::Kind::kKilled, status, std::move(words)};
}

class Pipe {
 public:
  Pipe() {
    CreatePipe(&ours_, &theirs_, nullptr, sizeof(buffer_));
    SetHandleInformation(theirs_, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    CloseHandle(ours_);
    CloseHandle(theirs_);
  }

  HANDLE theirs() const { return theirs_; }

  std::string_view ReadReady() {
    DWORD count = 0;
    if (!PeekNamedPipe(ours_, nullptr, 0, nullptr, &count, nullptr) || count == 0) return {};
    if (!ReadFile(ours_, buffer_, sizeof(buffer_), &count, nullptr)) return {};
    return {buffer_, count};
  }

 private:
  HANDLE ours_ = nullptr;
  HANDLE theirs_ = nullptr;
  char buffer_[65536];
};

}  // namespace

Captured RunCaptured(const Arguments& command, unsigned timeout_seconds) {
  Pipe output;
  Pipe errors;
  STARTUPINFOW startup = {};
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdOutput = output.theirs();
  startup.hStdError = errors.theirs();
  PROCESS_INFORMATION process = {};
  if (!Start(command, CREATE_SUSPENDED, startup, process)) return {NotStarted()};
  // The job ends the child and all its helpers, even if we are ended first.
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  AssignProcessToJobObject(job, process.hProcess);
  ResumeThread(process.hThread);

  Captured captured;
  const auto drain = [&] {
    const std::string_view bytes = output.ReadReady();
    captured.AddOutput(bytes);
    captured.AddErrors(errors.ReadReady());
    return !bytes.empty();
  };
  const ULONGLONG deadline = GetTickCount64() + ULONGLONG{timeout_seconds} * 1000;
  bool timed_out = false;
  while (!timed_out && WaitForSingleObject(process.hProcess, 5) == WAIT_TIMEOUT) {
    drain();
    timed_out = GetTickCount64() >= deadline;
  }
  TerminateJobObject(job, 1);
  TerminateProcess(process.hProcess, 1);
  WaitForSingleObject(process.hProcess, 2000);
  CloseHandle(job);
  for (int round = 0; round < 64 && drain();) ++round;
  captured.ending = EndingOf(process);
  if (timed_out) captured.ending = {Ending::Kind::kTimedOut};
  return captured;
}

Ending RunInForeground(const Arguments& command) {
  STARTUPINFOW startup = {};
  PROCESS_INFORMATION process = {};
  if (!Start(command, 0, startup, process)) return NotStarted();
  // Ctrl-C ends the program, and we go on to sum up its trace.
  SetConsoleCtrlHandler(nullptr, TRUE);
  WaitForSingleObject(process.hProcess, INFINITE);
  SetConsoleCtrlHandler(nullptr, FALSE);
  return EndingOf(process);
}

void PrepareToCrash() { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

}  // namespace switchyard::doctor
