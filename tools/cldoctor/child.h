// Other processes.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHILD_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHILD_H_

#include <cstdint>
#include <string_view>

#include "loader/base/text.h"
#include "tools/support/program.h"

namespace switchyard::doctor {

struct Ending {
  enum class Kind : uint8_t { kExited, kKilled, kTimedOut, kNotStarted };

  Kind kind = Kind::kExited;
  int status = 0;  // As a shell would report it.
  Text words;      // Such as "signal 11 (Segmentation fault)".
};

struct Captured {
  Ending ending;
  Text output;
  Text last_errors;  // The end of its stderr.

  // Both keep memory bounded, however much a driver prints.
  void AddOutput(std::string_view bytes);
  void AddErrors(std::string_view bytes);
};

// Runs a program by its path. When this returns, everything that it started has ended too.
Captured RunCaptured(const Arguments& command, unsigned timeout_seconds);

// Runs a program from PATH on our own streams, and waits for it.
Ending RunInForeground(const Arguments& command);

// In a child: lets a crash end it at once, with no core file or dialog.
void PrepareToCrash();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHILD_H_
