// One thing that is wrong, and its fix.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_

#include <optional>

#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

// A line for sh, or on Windows for PowerShell.
struct Command {
  std::string line;
  // If all that it does is to set a variable, these say which and to what.
  std::string variable;
  std::string value;
  bool waits_for_login = false;
  VariableChanges changes;  // If all that it does is to set or unset any number of them.
};

struct Problem {
  const char* cause;  // A word for scripts. docs/cldoctor.md lists them.
  std::string summary;
  std::string fix;
  std::optional<Command> command;
  Strings quote;  // What the driver itself said.

  // A fix that holds in every shell and menu. Any `command` beside it does the same for one shell.
  std::optional<Command> lasting;

  bool is_note = false;  // It costs the user no device.

  // Set if the user's program was run again with `command`.
  std::optional<bool> works_in_program;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_PROBLEM_H_
