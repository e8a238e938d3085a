#include "loader/os/child.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

// A child's command line ends in this and the handle of the shared memory. Only a parent can hand
// a process a handle, so no variable or shortcut can make a program load other code this way.
constexpr std::string_view kChildArgument = " --switchyard-guard-child=";

// rundll32 needs an export to call. This one starts the loader before it reads any argument.
constexpr char kEntryPoint[] = "clGetPlatformIDs";

// It comes before the caller's part of the shared memory.
struct Preface {
  // rundll32 would not look there for a DLL that is named without a path, as the program does.
  wchar_t program_folder[1024];
};

// Proof that a copy of this program would become a child, and not run as itself.
constinit bool program_serves = false;

bool IsInProgram() { return OwnPath().view() == ProgramPath().view(); }

// Empty if this code is in a DLL that rundll32 has no way into.
Text ChildCommand() {
  if (IsInProgram()) return program_serves ? Format("\"{}\"", {ProgramPath()}) : Text();
  const Text own_path = OwnPath();
  if (GetProcAddress(OwnModule(), kEntryPoint) == nullptr) return {};
  return Format(R"("{}\rundll32.exe" "{}",{})",
                {ReadGrowing(GetSystemDirectoryW), own_path, kEntryPoint});
}

[[noreturn]] void Leave(DWORD status) {
  for (;;) TerminateProcess(GetCurrentProcess(), status);
}

LONG WINAPI LeaveAtOnce(EXCEPTION_POINTERS* crash) { Leave(crash->ExceptionRecord->ExceptionCode); }

}  // namespace

bool MayStartChild() {
  return IsInProgram() ? program_serves : GetProcAddress(OwnModule(), kEntryPoint) != nullptr;
}

bool ChildWouldInherit(const char* /*library*/) { return false; }

Child::Child(size_t shared_size) : shared_size_(shared_size) {
  SECURITY_ATTRIBUTES inherited = {.nLength = sizeof(inherited), .bInheritHandle = TRUE};
  mapping_ = CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0,
                                static_cast<DWORD>(sizeof(Preface) + shared_size), nullptr);
  void* view = mapping_ != nullptr ? MapViewOfFile(mapping_, FILE_MAP_WRITE, 0, 0, 0) : nullptr;
  if (view == nullptr) return;
  auto* preface = static_cast<Preface*>(view);
  lstrcpynW(preface->program_folder, Wide(FolderOf(ProgramPath())).c_str(),
            std::size(preface->program_folder));
  shared_ = preface + 1;
}

Child::~Child() {
  if (auto* process = reinterpret_cast<HANDLE>(process_)) {
    TerminateProcess(process, 1);
    WaitForSingleObject(process, 2000);
    CloseHandle(process);
  }
  if (job_ != nullptr) CloseHandle(job_);
  if (shared_ != nullptr) UnmapViewOfFile(static_cast<Preface*>(shared_) - 1);
  if (mapping_ != nullptr) CloseHandle(mapping_);
}

bool Child::Start(ChildWork* /*work*/) {
  Text command = ChildCommand();
  if (command.empty()) return false;
  command.AppendFormat("{}{}", {kChildArgument, reinterpret_cast<uintptr_t>(mapping_)});
  if (command.failed()) return false;

  // It inherits the shared memory, and no other handle.
  void* room[32];
  auto* attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room);
  SIZE_T room_size = sizeof(room);
  if (!InitializeProcThreadAttributeList(attributes, 1, 0, &room_size)) return false;
  STARTUPINFOEXW startup = {{.cb = sizeof(startup), .dwFlags = STARTF_FORCEOFFFEEDBACK},
                            attributes};
  PROCESS_INFORMATION started = {};
  const Wide line(command);
  const bool runs =
      UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(&mapping_), sizeof(mapping_), nullptr,
                                nullptr) &&
      CreateProcessW(nullptr, const_cast<wchar_t*>(line.c_str()), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                     nullptr, &startup.StartupInfo, &started);
  DeleteProcThreadAttributeList(attributes);
  if (!runs) return false;

  // Closing the job ends the child, even if we are ended first. What the child starts stays out of
  // the job, since others may come to need it: under Wine, rundll32 starts the desktop.
  job_ = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  SetInformationJobObject(job_, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  AssignProcessToJobObject(job_, started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
  process_ = reinterpret_cast<intptr_t>(started.hProcess);
  return true;
}

// Windows does not tell a process that was ended from one that exited.
Child::State Child::Poll() {
  auto* process = reinterpret_cast<HANDLE>(process_);
  if (WaitForSingleObject(process, 5) == WAIT_TIMEOUT) return State::kRunning;
  ended_ = true;
  if (DWORD code = 0; GetExitCodeProcess(process, &code)) status_ = code;
  return State::kEnded;
}

Text Child::DescribeEnding() const {
  Text text("exit code 0x");
  for (int shift = 24; shift >= 0; shift -= 8) {
    AppendHexByte(static_cast<char>(static_cast<uint32_t>(status_) >> shift), text);
  }
  return text;
}

uint32_t Child::StarvedMilliseconds() const { return 0; }

bool Child::WaitsForInheritedLock() const { return false; }

void ServeIfProgramIsChild(ChildWork* work) {
  // A DLL's constructor runs under the loader lock, where no driver can start.
  if (OwnModule() != GetModuleHandleW(nullptr)) return;
  program_serves = true;
  ServeIfChild(work);
}

void ServeIfChild(ChildWork* work) {
  const Text line = ToUtf8(GetCommandLineW());
  const std::string_view last = Tail(line, line.view().rfind(' '));
  unsigned handle = 0;
  if (!StartsWith(last, kChildArgument) || !ParseNumber(Tail(last, kChildArgument.size()), handle))
    return;
  void* shared =
      MapViewOfFile(reinterpret_cast<HANDLE>(uintptr_t{handle}), FILE_MAP_WRITE, 0, 0, 0);
  if (shared == nullptr) Leave(1);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(LeaveAtOnce);
  auto* preface = static_cast<Preface*>(shared);
  if (!program_serves) SetDllDirectoryW(preface->program_folder);
  work(preface + 1);
  Leave(0);
}

}  // namespace switchyard::os
