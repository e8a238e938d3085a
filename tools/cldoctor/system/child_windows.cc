#include <memory>

#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/child.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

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

bool Start(Strings command, STARTUPINFOW startup, PROCESS_INFORMATION& process) {
  for (std::string& word : command) word = Quoted(word);
  startup.cb = sizeof(startup);
  const os::Wide line(Join(command, " "));
  return CreateProcessW(nullptr, const_cast<wchar_t*>(line.c_str()), nullptr, nullptr, TRUE, 0,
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

Ending RunInForeground(const Strings& command, ProgramOutput output) {
  STARTUPINFOW startup = {};
  if (output == ProgramOutput::kToStandardError) {
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    startup.hStdOutput = startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  }
  PROCESS_INFORMATION started = {};
  if (!Start(command, startup, started)) return {Ending::Kind::kNotStarted, 127, LastError()};
  CloseHandle(started.hThread);
  const Handle process(started.hProcess);
  // Ctrl-C ends the program, and we go on to report on it.
  SetConsoleCtrlHandler(nullptr, TRUE);
  WaitForSingleObject(process.get(), INFINITE);
  SetConsoleCtrlHandler(nullptr, FALSE);
  return EndingOf(process);
}

}  // namespace switchyard::doctor
