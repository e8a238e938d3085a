// Implements both sides of a helper process on Windows. The loader's helper process is rundll32
// with the loader's DLL, or a second copy of a program that links the static library. A job object
// keeps the helper process from outliving its parent.

#include "loader/os/helper_process.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

// A helper process's command line ends in this argument and the handle of the shared memory. Only a
// parent can give a process a handle, so no environment variable or shortcut can use this argument
// to make a program load other code.
constexpr std::string_view kHelperArgument = " --switchyard-helper=";

// rundll32 needs an export to call. This export starts the loader before it reads any of its
// arguments.
constexpr char kEntryPoint[] = "clGetPlatformIDs";

// The start of the shared memory. The part that the caller uses follows.
struct alignas(8) HelperHeader {
  // An upgrade can replace the loader's file under a running program. So change this number
  // whenever the header or the messages of loader/helper/protocol.h change.
  static constexpr uint64_t kMagic = 0x5357'5944'4850'0001;

  // Set by the first loader that takes the memory, because any other loader in the helper process
  // sees the same command line. That loader may be of another version, so this member must always
  // stay first.
  bool is_taken;
  uint64_t magic;

  // The folders in which the program finds DLLs and a helper process otherwise would not. Each may
  // be empty.
  wchar_t program_folder[1024];
  wchar_t dll_folder[1024];  // The folder that was given to SetDllDirectory.
};

// True once it is certain that a copy of this program would become a helper process, and would not
// run the program's own code.
constinit bool program_can_be_helper = false;

bool IsInProgram() { return OwnModule() == GetModuleHandleW(nullptr); }

class Handle {
 public:
  explicit Handle(HANDLE handle) : handle_(handle) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  HANDLE get() const { return handle_; }

 private:
  HANDLE handle_;
};

void DescribeSearchPath(HelperHeader& header) {
  if (!IsInProgram()) {
    lstrcpynW(header.program_folder, Wide(FolderOf(ProgramPath())).c_str(),
              std::size(header.program_folder));
  }
  GetDllDirectoryW(std::size(header.dll_folder), header.dll_folder);
}

// SetDllDirectory takes only one folder. If both folders are needed, the program's own folder is
// put at the front of PATH.
void AdoptSearchPath(const HelperHeader& header) {
  const bool has_program_folder = *header.program_folder != L'\0';
  if (*header.dll_folder == L'\0') {
    if (has_program_folder) SetDllDirectoryW(header.program_folder);
    return;
  }
  SetDllDirectoryW(header.dll_folder);
  if (!has_program_folder) return;
  Text path;
  ReadVariable("PATH", path);
  SetVariable("PATH", Format("{};{}", {ToUtf8(header.program_folder), path}));
}

// Creates the process in a suspended state. It inherits the handles `memory` and `output`, and no
// other.
bool CreateHelper(const Text& command_line, HANDLE memory, HANDLE output,
                  PROCESS_INFORMATION& started) {
  void* room[32];
  auto* attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room);
  SIZE_T room_size = sizeof(room);
  if (!InitializeProcThreadAttributeList(attributes, 1, 0, &room_size)) return false;
  STARTUPINFOEXW startup = {{.cb = sizeof(startup),
                             .dwFlags = STARTF_FORCEOFFFEEDBACK | STARTF_USESTDHANDLES,
                             .hStdOutput = output,
                             .hStdError = output},
                            attributes};
  HANDLE inherited[] = {memory, output};
  const Wide line(command_line);
  const bool exists =
      UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                static_cast<void*>(inherited), sizeof(inherited), nullptr,
                                nullptr) &&
      CreateProcessW(nullptr, const_cast<wchar_t*>(line.c_str()), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr,
                     nullptr, &startup.StartupInfo, &started);
  DeleteProcThreadAttributeList(attributes);
  return exists;
}

// Closing the job kills its processes. Windows closes the job even if this process is killed first.
HANDLE CreateJobFor(const HelperCommand& command) {
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {};
  // Processes that rundll32 starts stay out of the job, because other programs may come to need
  // them. Under Wine the desktop is such a process.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
      (command.is_loader ? JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK : 0);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
  return job;
}

// Windows gives only an exit code, however a process ended. A process that was killed from outside
// looks as if it exited.
Ending::Kind ClassifyExitCode(DWORD code) {
  switch (code) {
    case 3:           // abort, in Microsoft's C runtimes.
    case 0x40000015:  // STATUS_FATAL_APP_EXIT
      return Ending::Kind::kCrashed;
    case 0xC0000017:  // STATUS_NO_MEMORY
    case 0xC000012D:  // STATUS_COMMITMENT_LIMIT
    case 0xC000013A:  // STATUS_CONTROL_C_EXIT
      return Ending::Kind::kKilled;
    case 0xC0000135:  // STATUS_DLL_NOT_FOUND
    case 0xC0000139:  // STATUS_ENTRYPOINT_NOT_FOUND
    case 0xC06D007E:  // This code and the next are those two failures for a delay-loaded DLL.
    case 0xC06D007F:
      return Ending::Kind::kFailedToLoad;
    default:
      // An exception's code has its top bit set and bit 28 clear. A small negative exit code has
      // both bits set.
      return (code & 0x9000'0000) == 0x8000'0000 ? Ending::Kind::kCrashed : Ending::Kind::kExited;
  }
}

Text DescribeExitCode(DWORD code) {
  if ((code & 0x8000'0000) == 0) return Format("exit code {}", {code});
  Text text("exception 0x");
  for (int shift = 24; shift >= 0; shift -= 8)
    AppendHexByte(static_cast<char>(code >> shift), text);
  return text;
}

LONG WINAPI ExitAtOnce(EXCEPTION_POINTERS* crash) {
  ExitHelper(static_cast<int>(crash->ExceptionRecord->ExceptionCode));
}

}  // namespace

bool LoaderHasHelper(HelperEntry* /*entry*/) {
  return IsInProgram() ? program_can_be_helper
                       : GetProcAddress(OwnModule(), kEntryPoint) != nullptr;
}

HelperCommand LoaderHelperCommand() {
  if (IsInProgram()) return {ProgramHelperCommand(ProgramPath()).words, true};
  return {Format(R"("{}\rundll32.exe" "{}",{})",
                 {ReadGrowing(GetSystemDirectoryW), OwnPath(), kEntryPoint}),
          true};
}

HelperCommand ProgramHelperCommand(std::string_view path) { return {Format("\"{}\"", {path})}; }

bool HelperProcess::Fail(int error) {
  error_ = DescribeError(error);
  return false;
}

bool HelperProcess::Start(const HelperCommand& command, std::string_view content, size_t room) {
  const auto fail = [&] { return Fail(static_cast<int>(GetLastError())); };
  SECURITY_ATTRIBUTES inheritable = {.nLength = sizeof(inheritable), .bInheritHandle = TRUE};
  const auto size = static_cast<DWORD>(sizeof(HelperHeader) + content.size() + room);
  const Handle memory(
      CreateFileMappingW(INVALID_HANDLE_VALUE, &inheritable, PAGE_READWRITE, 0, size, nullptr));
  if (memory.get() == nullptr) return fail();
  mapping_ = MapViewOfFile(memory.get(), FILE_MAP_WRITE, 0, 0, 0);
  if (mapping_ == nullptr) return fail();
  auto* header = static_cast<HelperHeader*>(mapping_);
  header->magic = HelperHeader::kMagic;
  if (command.is_loader) DescribeSearchPath(*header);
  shared_ = std::memcpy(header + 1, content.data(), content.size());

  HANDLE writing_end = nullptr;
  if (!CreatePipe(&output_, &writing_end, nullptr, /*nSize=*/65536)) return fail();
  const Handle writing(writing_end);
  SetHandleInformation(writing_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  const Text line =
      Format("{}{}{}", {command.words, kHelperArgument, reinterpret_cast<uintptr_t>(memory.get())});
  if (line.failed()) return Fail(ERROR_NOT_ENOUGH_MEMORY);
  PROCESS_INFORMATION started = {};
  if (!CreateHelper(line, memory.get(), writing_end, started)) return fail();
  process_ = started.hProcess;
  job_ = CreateJobFor(command);
  AssignProcessToJobObject(job_, process_);
  ResumeThread(Handle(started.hThread).get());
  return true;
}

bool HelperProcess::Wait(Text& printed) {
  const bool has_ended = WaitForSingleObject(process_, 5) != WAIT_TIMEOUT;
  DWORD available = 0;
  if (!PeekNamedPipe(output_, nullptr, 0, nullptr, &available, nullptr) || available == 0) {
    return has_ended;
  }
  const size_t size_before = printed.size();
  DWORD count = 0;
  if (char* room = printed.Extend(available)) ::ReadFile(output_, room, available, &count, nullptr);
  printed.Truncate(size_before + count);
  return has_ended;
}

Ending HelperProcess::Finish() {
  if (process_ == nullptr) return {};
  const bool has_ended = WaitForSingleObject(process_, 0) == WAIT_OBJECT_0;
  TerminateJobObject(job_, 1);
  TerminateProcess(process_, 1);
  WaitForSingleObject(process_, 2000);
  DWORD code = 1;
  GetExitCodeProcess(process_, &code);
  CloseHandle(std::exchange(process_, nullptr));
  return {has_ended ? ClassifyExitCode(code) : Ending::Kind::kKilled, code == 0,
          DescribeExitCode(code)};
}

HelperProcess::~HelperProcess() {
  Finish();
  if (job_ != nullptr) CloseHandle(job_);
  if (output_ != nullptr) CloseHandle(output_);
  if (mapping_ != nullptr) UnmapViewOfFile(mapping_);
}

void* BecomeHelper() {
  const Text line = ToUtf8(GetCommandLineW());
  const std::string_view last = Tail(line, line.view().rfind(' '));
  unsigned number = 0;
  if (!StartsWith(last, kHelperArgument) ||
      !ParseNumber(Tail(last, kHelperArgument.size()), number))
    return nullptr;
  auto* header = static_cast<HelperHeader*>(
      MapViewOfFile(reinterpret_cast<HANDLE>(uintptr_t{number}), FILE_MAP_WRITE, 0, 0, 0));
  if (header != nullptr && std::exchange(header->is_taken, true)) {
    UnmapViewOfFile(header);
    return nullptr;
  }
  // A copy of the program that was started as a helper process must not go on to run the program's
  // own code.
  if (header == nullptr || header->magic != HelperHeader::kMagic) ExitHelper(1);
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(ExitAtOnce);
  AdoptSearchPath(*header);
  return header + 1;
}

void RunAsProgram(int (*main)()) { ExitHelper(main()); }

bool MayBeHelperAtFirstCall() { return true; }

bool MayBeHelperInConstructor() {
  // A DLL's constructor runs under Windows' loader lock, where no driver can start.
  program_can_be_helper = IsInProgram();
  return program_can_be_helper;
}

void ExitHelper(int status) {
  for (;;) TerminateProcess(GetCurrentProcess(), static_cast<UINT>(status));
}

}  // namespace switchyard::os
