// cldoctor's commands and their options. The parser, the help and the completions all go by this.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_TABLE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_TABLE_H_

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
  std::string name;   // Without its dashes. One letter has one dash.
  std::string value;  // What the help calls it. Empty if it takes none.
  std::string help;
  Strings choices;  // Of its value, where those are known.

  bool is_letter() const { return name.size() == 1; }
  bool takes_file() const { return value == "FILE" || value == "TRACE"; }
  std::string Dashed() const { return (is_letter() ? "-" : "--") + name; }
};

struct CommandRow {
  std::string name;  // Empty for the report.
  std::string operands;
  std::string summary;
  std::string description;
  std::vector<OptionRow> options;
  Strings choices;  // Of its operands, where those are known.
  bool runs_program = false;
};

// The first is the report.
const std::vector<CommandRow>& Commands();

// Null if there is none of that name.
const CommandRow* FindCommand(std::string_view name);

Strings CommandNames();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_TABLE_H_
