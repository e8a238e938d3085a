// Other processes.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_

#include <cstdint>
#include <memory>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Ending {
  enum class Kind : uint8_t { kExited, kKilled, kNotStarted };

  Kind kind = Kind::kExited;
  int status = 0;     // As a shell would report it.
  std::string words;  // Such as "signal 11 (Segmentation fault)".
  int signal_passed_on = 0;
};

// A probe that is running. Nothing that it starts outlives it, even if we are killed, and no other
// process is touched. Every function throws OwnFailure if the system refuses.
class ProbeProcess {
 public:
  ProbeProcess(const std::string& program, std::string_view request);
  ProbeProcess(const ProbeProcess&) = delete;
  ProbeProcess& operator=(const ProbeProcess&) = delete;
  ~ProbeProcess();

  // Waits a moment, and appends what it printed meanwhile. True once it has ended.
  bool Wait(std::string& printed);

  // Ends it if it still runs.
  Ending Finish();

  // The records so far.
  std::string_view answer() const;

 private:
  struct State;

  std::unique_ptr<State> state_;
};

enum class ProgramOutput : bool { kAsOurs, kToStandardError };

// Runs a program from PATH on our own streams, and waits for it. Meanwhile SIGTERM and SIGHUP are
// passed on to it, and Ctrl-C ends it alone.
Ending RunInForeground(const Strings& command, ProgramOutput output);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
