// Formats the summary of a trace, as text for people and as JSON for scripts.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_

#include "nlohmann/json_fwd.hpp"
#include "tools/cldoctor/system/terminal.h"
#include "tools/cldoctor/trace/totals.h"

namespace switchyard::doctor {

// Lists calls, kernels, other commands, failed builds and leaks. An empty section is omitted.
std::string Summary(const Totals& totals, const Screen& screen);

// `gaps` holds sentences that say what is missing from the trace.
nlohmann::ordered_json SummaryAsJson(const Totals& totals, const Strings& gaps);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
