// Declares the table of cldoctor's commands and their options. The option parser, the help and the
// completion scripts are all driven by this table.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_USAGE_TABLE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_USAGE_TABLE_H_

#include <cstdint>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

enum class Flag : uint8_t {
  kAbort,
  kBounds,
  kComplete,
  kExpect,
  kHelp,
  kIgnore,
  kJson,
  kJsonFile,
  kNoDevice,
  kOnly,
  kOutput,
  kProgram,
  kQuick,
  kQuiet,
  kStrict,
  kSummary,
  kSystem,
  kTimeout,
  kTryFixes,
  kVersion,
};

struct OptionRow {
  Flag flag;
  std::string name;   // Without dashes. A one-letter name is typed with one dash.
  std::string value;  // The value's name in the help. Empty if the option takes no value.
  std::string help;
  Strings choices;  // The possible values, where they are known.

  bool is_letter() const { return name.size() == 1; }
  bool takes_file() const { return value == "FILE" || value == "TRACE"; }
  std::string Dashed() const { return (is_letter() ? "-" : "--") + name; }
};

struct CommandRow {
  std::string name;  // Empty for the report, which is cldoctor with no command name.
  std::string operands;
  std::string summary;
  std::string description;
  std::vector<OptionRow> options;
  Strings choices;  // The possible operands, where they are known.
  bool runs_program = false;
};

// The first row is the report.
const std::vector<CommandRow>& Commands();

// Null if there is no command of that name.
const CommandRow* FindCommand(std::string_view name);

Strings CommandNames();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_USAGE_TABLE_H_
