// Runs a program for the user.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_

#include <cstdint>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct Ending {
  enum class Kind : uint8_t { kExited, kKilled, kNotStarted };

  Kind kind = Kind::kExited;
  int status = 0;     // As a shell would report it.
  std::string words;  // Such as "signal 11 (Segmentation fault)".
  int signal_passed_on = 0;
};

enum class ProgramOutput : bool { kAsOurs, kToStandardError };

// Runs a program from PATH on our own streams, and waits for it. Meanwhile SIGTERM and SIGHUP are
// passed on to it, and Ctrl-C ends it alone.
Ending RunInForeground(const Strings& command, ProgramOutput output);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_CHILD_H_
