// Formats the findings of `cldoctor check` as text, in the style of a compiler's diagnostics, and
// as JSON.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_

#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/check/finding.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

// The innermost frame, such as "blur.c:91", or "/opt/app/blur+0x1a2b" if its line is unknown.
std::string LocationOf(const CallStack& stack);

std::string FindingAsText(const Finding& finding, const Screen& screen);

// The last lines of the report: a count for each finding that happened more than once, and then the
// numbers of errors and warnings.
std::string SummaryAsText(const std::vector<Finding>& findings, const Screen& screen);

// `status` is the program's exit status. `gaps` say what was not checked.
nlohmann::ordered_json FindingsAsJson(const std::vector<Finding>& findings, int status,
                                      const Strings& gaps);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_
