// Declares the command `cldoctor check`, which runs a program and reports its mistakes in using
// OpenCL.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_CHECK_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_CHECK_H_

#include <optional>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct CheckOptions {
  bool checks_bounds = false;
  bool aborts = false;
  Strings ignored_rules;
  std::optional<unsigned> timeout_seconds;
  std::string json_file;  // Empty for none.
};

// Runs `command` under the check layer, and prints each finding on stderr as it arrives. Returns
// the program's exit status, or 1 if the program exited with 0 and a finding was an error. Returns
// 124 if the program was killed for hanging.
int RunChecked(const CheckOptions& options, const Strings& command);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_CHECK_H_
