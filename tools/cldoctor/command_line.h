// cldoctor's usage, and the options of all its commands.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_H_

#include <getopt.h>

#include "tools/cldoctor/check/check.h"
#include "tools/cldoctor/edit/edit.h"
#include "tools/cldoctor/trace/trace.h"

namespace switchyard::doctor {

extern const char kUsage[];

class WrongUsage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Options {
  bool help = false;
  bool version = false;
  bool json = false;
  bool quick = false;
  bool strict = false;
  std::optional<unsigned> timeout_seconds;
  Scope scope;
  CheckOptions check;
  TraceOptions trace;
  std::string json_file;
  std::string trace_to_complete;
  std::string trace_to_summarise;
  Strings operands;         // What follows the options.
  bool has_dashes = false;  // Whether -- came before those.
};

// The first of `words` is the command's name. `letters` and `names` are as for getopt_long.
Options ParseOptions(Strings words, const char* letters, const std::vector<option>& names);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_COMMAND_LINE_H_
