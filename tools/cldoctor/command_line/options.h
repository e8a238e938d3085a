// Reads the options of one of cldoctor's commands.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_OPTIONS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_OPTIONS_H_

#include "tools/cldoctor/check/check.h"
#include "tools/cldoctor/edit/edit.h"
#include "tools/cldoctor/trace/trace.h"
#include "tools/cldoctor/usage/table.h"

namespace switchyard::doctor {

class WrongUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Options {
  bool help = false;
  bool version = false;
  bool json = false;
  bool quick = false;
  bool quiet = false;
  bool strict = false;
  bool tries_fixes = false;
  unsigned expected_devices = 1;
  std::optional<unsigned> timeout_seconds;
  Scope scope;
  CheckOptions check;
  TraceOptions trace;
  std::string json_file;
  std::string trace_to_complete;
  std::string trace_to_summarise;
  Strings operands;         // What follows the options.
  bool has_dashes = false;  // Whether -- came before the operands.
};

// `words` are the arguments after the command's name. Throws WrongUsage for a wrong option or
// value.
Options ParseOptions(const CommandRow& command, Strings words);

// " Did you mean NAME?", or an empty string if none of `names` is close to `typed`.
std::string Suggestion(std::string_view typed, const Strings& names);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_OPTIONS_H_
