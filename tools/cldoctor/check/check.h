// cldoctor check.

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

// Runs `command` under the check layer, and prints each finding on stderr as it comes. Gives the
// program's exit status, or 1 if that is 0 and there was an error.
int RunChecked(const CheckOptions& options, const Strings& command);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_CHECK_H_
