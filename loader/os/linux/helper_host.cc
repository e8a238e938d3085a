// Decides whether this process can start a helper process safely, given its seccomp filters and its
// SIGCHLD handler, and builds the helper process's command line.

#include "loader/os/linux/helper_host.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/prctl.h>

#include <csignal>

#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

#include "loader/base/strings.h"
#include "loader/os/helper_process.h"
#include "loader/os/library.h"
#include "loader/os/linux/kernel_files.h"
#include "loader/os/linux/library_search.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/process.h"

// The linker's name for the header of the file that holds this code.
extern "C" [[gnu::visibility("hidden")]] const ElfW(Ehdr) __ehdr_start;  // NOLINT

namespace switchyard::os {
namespace {

Text ProcFile(const Piece& process, const char* name) {
  Text text;
  AppendProcFile(Format("/proc/{}/{}", {process, name}).c_str(), text);
  return text;
}

// Returns this thread's status, because a seccomp filter belongs to a thread. Before Linux 3.17
// there is no /proc/thread-self, so the main thread's status is used.
Text OwnStatus() {
  Text status = ProcFile("thread-self", "status");
  return status.empty() ? ProcFile("self", "status") : std::move(status);
}

// Returns a numeric field of the text of /proc/PID/status, or zero if the field is missing. The
// first line is skipped, because it holds a name that the program chooses.
unsigned FieldOf(std::string_view status, std::string_view name) {
  const size_t position = status.find(name, status.find('\n'));
  std::string_view rest = Trim(Tail(Tail(status, position), name.size()));
  unsigned number = 0;
  TakeNumber(rest, number);
  return number;
}

// Returns the number of seccomp filters. Before Linux 5.9 the status has only a mode and no count,
// and any filters count as one.
unsigned SeccompFilters(std::string_view status) {
  return FieldOf(status, "Seccomp:") != 0 ? std::max(FieldOf(status, "Seccomp_filters:"), 1U) : 0;
}

// Reads the kernel's flag PF_FORKNOEXEC, which is in the seventh field after the name in
// /proc/PID/stat.
bool WasForkedWithoutExec() {
  constexpr unsigned kForkedWithoutExec = 0x40;
  const Text text = ProcFile("self", "stat");
  std::string_view fields = Tail(text, text.view().rfind(')'));
  for (int count = 0; count < 7; ++count) TakeUntil(fields, ' ');
  uint32_t flags = 0;
  for (const char digit : TakeUntil(fields, ' ')) flags = flags * 10 + (digit - '0');
  return (flags & kForkedWithoutExec) != 0;
}

// A seccomp filter may kill a process for starting another, and there is no way to ask beforehand.
// A filter that the parent also has is harmless if it let the parent start this program. A
// container's first process has no parent to compare with, so it is allowed one filter, the
// container's.
bool SeccompAllowsHelper() {
  const Text status = OwnStatus();
  if (status.empty()) return false;
  const unsigned filters = SeccompFilters(status);
  if (filters == 0) return true;
  const unsigned parent = FieldOf(status, "PPid:");
  return filters <= (parent != 0 ? SeccompFilters(ProcFile(parent, "status")) : 1) &&
         !WasForkedWithoutExec();
}

// If the program handles SIGCHLD, an intermediate clone starts the helper process and leaves it an
// orphan, so that the handler never runs. This returns whether that method works here.
bool CanLeaveOrphan() {
#ifdef __GLIBC__
  // Before glibc 2.24, clone overwrote the calling thread's ID in the memory that the clone shares
  // with this process.
  unsigned minor = 0;
  std::string_view version = gnu_get_libc_version();
  if (TakeUntil(version, '.') == "2" && TakeNumber(version, minor) && minor < 24) return false;
#endif
  // Process 1 or a subreaper would adopt the orphan itself, and so would still get SIGCHLD.
  int is_subreaper = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &is_subreaper);
  return getpid() != 1 && is_subreaper == 0;
}

Text DynamicLinkerPath() {
  Dl_info linker = {};
  if (dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &linker) != 0) {
    return Text(linker.dli_fname);
  }
  // There is no AT_BASE in a program that was started as `ld.so PROGRAM`.
  return Text("/proc/self/exe");
}

void AppendWord(std::string_view word, Text& words) {
  words.Append(word);
  words.Append({"\0", 1});
}

}  // namespace

bool HasSeccompFilter() { return SeccompFilters(OwnStatus()) != 0; }

bool HandlesSigchld() {
  struct sigaction action = {};
  sigaction(SIGCHLD, nullptr, &action);
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Only libOpenCL.so.1 is linked with `entry` as its entry point. A program that links the static
// library keeps its own entry point. A privileged process has no helper process, because it would
// pass its rights to a program that the user's environment variables can control.
bool LoaderHasHelper(HelperEntry* entry) {
  const uintptr_t start = reinterpret_cast<uintptr_t>(&__ehdr_start) + __ehdr_start.e_entry;
  return start == reinterpret_cast<uintptr_t>(entry) && !IsPrivileged();
}

HelperCommand LoaderHelperCommand() {
  if (!SeccompAllowsHelper() || (HandlesSigchld() && !CanLeaveOrphan())) return {};
  // The loader is started by the name that the program loaded it by, so that a driver that opens
  // the loader gets this same copy.
  const Text loader = IsAbsolute(OwnName()) ? Text(OwnName()) : OwnPath();
  const Text search_path = ProgramSearchPath();
  if (loader.empty() || search_path.failed()) return {};
  HelperCommand command = {.is_loader = true};
  AppendWord(DynamicLinkerPath(), command.words);
  if (!search_path.empty()) {
    AppendWord("--library-path", command.words);
    AppendWord(search_path, command.words);
  }
  AppendWord(loader, command.words);
  return command;
}

HelperCommand ProgramHelperCommand(std::string_view path) {
  HelperCommand command;
  AppendWord(path, command.words);
  return command;
}

}  // namespace switchyard::os
