// Holds the check layer's options, which come from the OCL_CHECK_* environment variables.

#ifndef SWITCHYARD_TOOLS_CHECK_STATE_OPTIONS_H_
#define SWITCHYARD_TOOLS_CHECK_STATE_OPTIONS_H_

#include "tools/check/events/rules.h"

namespace switchyard::check {

struct Options {
  bool reports_to_cldoctor = false;  // Findings go to cldoctor, and not to stderr.
  bool checks_bounds = false;
  bool aborts = false;
  bool ignores[kRuleCount] = {};

  bool Ignores(Rule rule) const { return ignores[static_cast<size_t>(rule)]; }
};

// The options do not change once the layer has started.
inline constinit Options options;

}  // namespace switchyard::check

#endif  // SWITCHYARD_TOOLS_CHECK_STATE_OPTIONS_H_
