// Runs another program, such as the one that the user has named, and reports how it ended.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_

#include <cstdint>
#include <functional>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// How a program ended: it exited, was killed, or could not be started.
struct Ending {
  enum class Kind : uint8_t { kExited, kKilled, kNotStarted };

  Kind kind = Kind::kExited;
  int status = 0;            // As a shell would report it.
  std::string words;         // Such as "signal 11 (Segmentation fault)".
  int forwarded_signal = 0;  // The last signal that cldoctor forwarded to the program, or 0.
  bool is_crash = false;     // The program was killed by a fault of its own, or aborted.
  uint32_t process = 0;
  // The program exited with the status that a shell gives after its last command has crashed.
  bool exited_after_child_crash = false;
};

// Whether the program's stdout is cldoctor's stdout, or is redirected to stderr.
enum class ProgramOutput : bool { kInherited, kToStandardError };

// A Watcher is called many times a second while the program runs. If it returns kKill, the program
// and the processes that the program has started are killed.
enum class NextStep : bool { kContinue, kKill };
using Watcher = std::function<NextStep()>;
inline constexpr int kMillisecondsBetweenWatches = 20;

// Runs a program from PATH with cldoctor's standard streams, and waits for it. Meanwhile SIGTERM
// and SIGHUP are forwarded to the program, and Ctrl-C ends the program but not cldoctor.
Ending RunInForeground(const Strings& command, ProgramOutput output, const Watcher& watcher = {});

// Runs a tool and returns its stdout. Its stderr is discarded. Empty if the tool cannot be run.
std::string RunAndCapture(const Strings& command);

// Returns the termination signals that a program can catch, such as SIGINT.
std::vector<int> TerminationSignals();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
