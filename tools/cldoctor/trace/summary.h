// The summary of a trace, for people and for scripts.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_

#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/system/terminal.h"
#include "tools/cldoctor/trace/totals.h"

namespace switchyard::doctor {

// Calls, kernels, other commands, failed builds and leaks. A part with nothing in it is left out.
std::string Summary(const Totals& totals, const Screen& screen);

// `gaps` say what the trace lacks.
nlohmann::ordered_json SummaryAsJson(const Totals& totals, const Strings& gaps);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
