// Starts and watches a helper process: a new process in which drivers can crash or hang without
// harming the program. The helper process has this process's environment, limits and working
// folder, and none of its memory, streams, descriptors or handlers. The two processes communicate
// through one block of shared memory.
//
// The loader's helper process runs the loader's own file: the dynamic linker runs libOpenCL.so.1 as
// a program, and rundll32 runs OpenCL.dll. cldoctor's helper process is the program cldoctor-probe.

#ifndef SWITCHYARD_LOADER_OS_HELPER_PROCESS_H_
#define SWITCHYARD_LOADER_OS_HELPER_PROCESS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard::os {

// Where the loader begins when the dynamic linker runs it as a program.
using HelperEntry = void();

struct HelperCommand {
  // The command line, in a form that only HelperProcess reads. It is empty if no helper process can
  // be started.
  Text words;
  bool is_loader = false;
};

// Whether the file that contains this code can be started as a helper process. The check is quick.
bool LoaderHasHelper(HelperEntry* entry);

// The command's `words` are empty if starting a helper process could harm or disturb this process.
HelperCommand LoaderHelperCommand();

HelperCommand ProgramHelperCommand(std::string_view path);

// Describes how a helper process ended.
struct Ending {
  enum class Kind : uint8_t {
    kExited,
    kCrashed,       // By a fault, an abort or an exception.
    kFailedToLoad,  // The system could not find a library or symbol that the process needed.
    kKilled,        // From outside, or for passing a limit or running out of memory.
  };

  Kind kind = Kind::kKilled;
  bool is_success = false;
  Text words;                    // Such as "signal 11" or "exit code 1".
  const char* explanation = "";  // Such as "Segmentation fault".
};

// The helper process does not outlive this object or this process. No signal handler of this
// process runs because of the helper process.
class HelperProcess {
 public:
  HelperProcess() = default;
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  ~HelperProcess();

  // The shared memory holds `content` followed by `room` zero bytes. After a failure, error() has
  // the system's error message.
  bool Start(const HelperCommand& command, std::string_view content, size_t room);
  const Text& error() const { return error_; }

  const void* shared() const { return shared_; }

  // Waits briefly, and appends what the helper process has printed meanwhile. Returns true once the
  // helper process has ended.
  bool Wait(Text& printed);

  // Kills the helper process if it is still running, and returns how it ended.
  Ending Finish();

 private:
  bool Fail(int error);

  Text error_;
  void* mapping_ = nullptr;
  void* shared_ = nullptr;
#ifdef _WIN32
  void* output_ = nullptr;
  void* process_ = nullptr;
  void* job_ = nullptr;
#else
  size_t mapping_size_ = 0;
  int output_ = -1;
  int child_ = 0;  // Zero if the helper process is not a child of this process.
#endif
};

// The remaining functions are for use inside the helper process.

// Returns the shared memory. Returns null if this process is not a helper process, or if an earlier
// call has taken the memory. After a successful call, a crash ends the process at once, with no
// core file or dialog.
void* BecomeHelper();

// Prepares the C library for a process that began at a HelperEntry, and calls `main`.
[[noreturn]] void RunAsProgram(int (*main)());

// On Windows a helper process has no HelperEntry. It begins at the loader's first call or, if the
// loader is linked into the program, in a constructor. Each of these two functions says whether to
// call BecomeHelper at that point.
bool MayBeHelperAtFirstCall();
#ifdef _WIN32
#define SWITCHYARD_HELPER_MAY_BEGIN_IN_CONSTRUCTOR
bool MayBeHelperInConstructor();
#endif

// Ends the process, and runs no exit handler or destructor.
[[noreturn]] void ExitHelper(int status);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_HELPER_PROCESS_H_
