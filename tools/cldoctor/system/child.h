// Runs a program for the user.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_

#include <cstdint>
#include <functional>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Ending {
  enum class Kind : uint8_t { kExited, kKilled, kNotStarted };

  Kind kind = Kind::kExited;
  int status = 0;     // As a shell would report it.
  std::string words;  // Such as "signal 11 (Segmentation fault)".
  int signal_passed_on = 0;
  bool is_crash = false;  // It was killed by a fault of its own, or aborted.
  uint32_t process = 0;
  bool passes_on_crash = false;  // It exited as a shell does after its last command has crashed.
};

enum class ProgramOutput : bool { kAsOurs, kToStandardError };

// It is called many times a second while the program runs. To kill is also to kill what the program
// has started.
enum class NextStep : bool { kGoOn, kKill };
using Watcher = std::function<NextStep()>;
inline constexpr int kMillisecondsBetweenWatches = 20;

// Runs a program from PATH on our own streams, and waits for it. Meanwhile SIGTERM and SIGHUP are
// passed on to it, and Ctrl-C ends it alone.
Ending RunInForeground(const Strings& command, ProgramOutput output, const Watcher& watcher = {});

// Gives what a tool prints on stdout, and drops its stderr. Empty if it cannot be run.
std::string RunAndCapture(const Strings& command);

// Those that a program can catch, such as SIGINT.
std::vector<int> SignalsThatAskToEnd();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
