// Findings as text, in a compiler's style, and as JSON.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_

#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/check/finding.h"
#include "tools/cldoctor/system/terminal.h"

namespace switchyard::doctor {

// Such as "blur.c:91", or with no line "/opt/app/blur+0x1a2b".
std::string PlaceOf(const CallStack& stack);

std::string FindingAsText(const Finding& finding, const Screen& screen);

// How often those findings happened that did more than once, and how many there were in all.
std::string Conclusion(const std::vector<Finding>& findings, const Screen& screen);

// `status` is the program's. `gaps` say what was not checked.
nlohmann::ordered_json FindingsAsJson(const std::vector<Finding>& findings, int status,
                                      const Strings& gaps);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_CHECK_PRESENTATION_H_
