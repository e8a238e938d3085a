// Defines a Problem, which is one fault that cldoctor reports, and the Command that fixes it.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_

#include <optional>

#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// A command line for sh or, on Windows, for PowerShell.
struct Command {
  std::string line;
  // If the command only sets one variable, these hold the variable's name and value.
  std::string variable;
  std::string value;
  bool waits_for_login = false;  // The command takes effect at the user's next login.
  // If the command only sets or unsets variables, this lists the changes.
  VariableChanges changes;
};

struct Problem {
  const char* cause;  // An identifier for scripts. docs/cldoctor.md lists the values.
  std::string summary;
  std::string fix;
  std::optional<Command> command;
  Strings quote;  // Lines to quote, such as the driver's own output.

  // A permanent fix, which applies however a program is started. If `command` is set too, it makes
  // the same change for the current shell only.
  std::optional<Command> lasting;

  bool is_note = false;  // True if the user loses no device because of this problem.

  // Whether `command` helped. Set only if the user's program was run again with that change.
  std::optional<bool> works_in_program;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_
