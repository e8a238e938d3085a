// Implements process.h on Windows without a C library, converting between UTF-8 and UTF-16.

#include "loader/os/process.h"

#include "loader/base/strings.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

// This uses floating point, because 32-bit x86 needs a runtime library to divide 64-bit integers. A
// year after the boot, a double still resolves 4 ns.
double Seconds() {
  LARGE_INTEGER ticks;
  LARGE_INTEGER frequency;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&frequency);
  return static_cast<double>(ticks.QuadPart) / static_cast<double>(frequency.QuadPart);
}

}  // namespace

bool ReadVariable(const char* name, Text& value) {
  const Wide wide_name(name);
  // With no buffer, the call returns a size that includes the terminator. So only a variable that
  // is not set gives 0.
  if (GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0) == 0) return false;
  value = ReadGrowing([&](wchar_t* units, DWORD size) {
    return GetEnvironmentVariableW(wide_name.c_str(), units, size);
  });
  return true;
}

void ListVariables(char initial, void (*visit)(std::string_view entry, void* context),
                   void* context) {
  const auto to_capital = [](wchar_t unit) {
    return unit >= L'a' && unit <= L'z' ? unit - 32 : unit;
  };
  wchar_t* block = GetEnvironmentStringsW();
  if (block == nullptr) return;
  for (wchar_t* entry = block; *entry != L'\0'; entry += lstrlenW(entry) + 1) {
    if (to_capital(*entry) != initial && initial != kAnyInitial) continue;
    // The block is our own copy, so the name can be changed to capitals in place.
    for (wchar_t* unit = entry; *unit != L'=' && *unit != L'\0'; ++unit) *unit = to_capital(*unit);
    visit(ToUtf8(entry), context);
  }
  FreeEnvironmentStringsW(block);
}

void SetVariable(const char* name, std::string_view value) {
  SetEnvironmentVariableW(Wide(name).c_str(), Wide(value).c_str());
}

void UnsetVariable(const char* name) { SetEnvironmentVariableW(Wide(name).c_str(), nullptr); }

Text ProgramPath() {
  return ReadGrowing(
      [](wchar_t* units, DWORD size) { return GetModuleFileNameW(nullptr, units, size); });
}

// Blanks end an argument unless they are between quotes. A path holds no escaped quote, so this
// does not look for one.
Text ProgramArguments() {
  const Text line = ToUtf8(GetCommandLineW());
  Text words;
  bool is_quoted = false;
  for (const char& character : line.view()) {
    if (character == '"') {
      is_quoted = !is_quoted;
    } else {
      words.Append({character == ' ' && !is_quoted ? "" : &character, 1});
    }
  }
  words.Append({"\0", 1});
  std::string_view arguments = words;
  TakeUntil(arguments, '\0');
  return Text(arguments);
}

bool ListProgramNames(Vector<Text>& names) {
  const auto add = [&](Text name) { return !name.failed() && names.Append(std::move(name)); };
  Text script = ScriptPath();
  return add(ProgramPath()) && (script.empty() || add(std::move(script)));
}

bool IsPrivileged() {
  if (GetProcAddress(GetModuleHandleW(nullptr), "SwitchyardTrustsEnvironment") != nullptr)
    return false;
  HANDLE token = nullptr;
  if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) return false;
  struct {
    TOKEN_MANDATORY_LABEL label;
    BYTE sid[SECURITY_MAX_SID_SIZE];
  } answer = {};
  DWORD size = 0;
  const BOOL known =
      GetTokenInformation(token, TokenIntegrityLevel, &answer, sizeof(answer), &size);
  CloseHandle(token);
  if (!known) return false;
  PSID sid = answer.label.Label.Sid;
  return *GetSidSubAuthority(sid, *GetSidSubAuthorityCount(sid) - 1U) >=
         SECURITY_MANDATORY_HIGH_RID;
}

uint32_t ProcessId() { return GetCurrentProcessId(); }

uintptr_t ThreadId() { return GetCurrentThreadId(); }

void SleepBriefly() { Sleep(1); }

uint64_t Nanoseconds() { return static_cast<int64_t>(Seconds() * 1e9); }

uint32_t Microseconds() { return static_cast<uint32_t>(static_cast<int64_t>(Seconds() * 1e6)); }

void WriteLogLine(const Text& line) {
  const Wide wide(line);
  OutputDebugStringW(wide.c_str());
  HANDLE output = GetStdHandle(STD_ERROR_HANDLE);
  DWORD written = 0;
  // A console needs UTF-16. WriteConsoleW fails if stderr is a file or a pipe, which then gets
  // UTF-8.
  if (!WriteConsoleW(output, wide.c_str(), lstrlenW(wide.c_str()), &written, nullptr)) {
    WriteFile(output, line.c_str(), static_cast<DWORD>(line.size()), &written, nullptr);
  }
}

}  // namespace switchyard::os
