#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/channel_memory.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;
using View = std::unique_ptr<void, decltype([](void* view) { UnmapViewOfFile(view); })>;

template <typename Result>
Result Checked(Result result) {
  if (!result) throw OwnFailure("cannot start a probe: " + LastError());
  return result;
}

// The quoting that CommandLineToArgvW undoes: backslashes double only before a quote.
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

bool Start(Strings command, DWORD flags, STARTUPINFOW startup, PROCESS_INFORMATION& process) {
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
  return {Ending::Kind::kKilled, status, fmt::format("exception 0x{:08x}", code)};
}

}  // namespace

struct ProbeProcess::State {
  View view;
  ChannelMemory channel;
  Handle output;
  Handle process;
  Handle job;  // Closing it ends the probe and all its helpers, even if we are ended first.
};

ProbeProcess::ProbeProcess(const std::string& program, std::string_view request)
    : state_(std::make_unique<State>()) {
  SECURITY_ATTRIBUTES inherited = {.nLength = sizeof(inherited), .bInheritHandle = TRUE};
  const Handle memory(Checked(CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE,
                                                 0, ChannelMemory::SizeFor(request), nullptr)));
  state_->view.reset(Checked(MapViewOfFile(memory.get(), FILE_MAP_WRITE, 0, 0, 0)));
  state_->channel = ChannelMemory(state_->view.get(), request);

  HANDLE ends[2];
  Checked(CreatePipe(&ends[0], &ends[1], nullptr, /*nSize=*/65536));
  state_->output.reset(ends[0]);
  const Handle printing(ends[1]);
  SetHandleInformation(printing.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  state_->job.reset(Checked(CreateJobObjectW(nullptr, nullptr)));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(state_->job.get(), JobObjectExtendedLimitInformation, &limits,
                          sizeof(limits));

  PROCESS_INFORMATION process = {};
  Checked(Start(
      {program, std::to_string(reinterpret_cast<uintptr_t>(memory.get()))}, CREATE_SUSPENDED,
      {.dwFlags = STARTF_USESTDHANDLES, .hStdOutput = ends[1], .hStdError = ends[1]}, process));
  state_->process.reset(process.hProcess);
  AssignProcessToJobObject(state_->job.get(), process.hProcess);
  ResumeThread(Handle(process.hThread).get());
}

ProbeProcess::~ProbeProcess() { TerminateProcess(state_->process.get(), 1); }

bool ProbeProcess::Wait(std::string& printed) {
  const bool ended = WaitForSingleObject(state_->process.get(), 5) != WAIT_TIMEOUT;
  char buffer[65536];
  DWORD count = 0;
  if (PeekNamedPipe(state_->output.get(), nullptr, 0, nullptr, &count, nullptr) && count != 0 &&
      ReadFile(state_->output.get(), buffer, sizeof(buffer), &count, nullptr)) {
    printed.append(buffer, count);
  }
  return ended;
}

Ending ProbeProcess::Finish() {
  TerminateJobObject(state_->job.get(), 1);
  TerminateProcess(state_->process.get(), 1);
  WaitForSingleObject(state_->process.get(), 2000);
  return EndingOf(state_->process);
}

std::string_view ProbeProcess::answer() const { return state_->channel.answer(); }

Ending RunInForeground(const Strings& command, ProgramOutput output) {
  STARTUPINFOW startup = {};
  if (output == ProgramOutput::kToStandardError) {
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  }
  PROCESS_INFORMATION started = {};
  if (!Start(command, 0, startup, started)) return {Ending::Kind::kNotStarted, 127, LastError()};
  CloseHandle(started.hThread);
  const Handle process(started.hProcess);
  // Ctrl-C ends the program, and we go on to report on it.
  SetConsoleCtrlHandler(nullptr, TRUE);
  WaitForSingleObject(process.get(), INFINITE);
  SetConsoleCtrlHandler(nullptr, FALSE);
  return EndingOf(process);
}

}  // namespace switchyard::doctor
