#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_

#include "tools/cldoctor/system/terminal.h"
#include "tools/cldoctor/trace/totals.h"

namespace switchyard::doctor {

// Calls, kernels, other commands, failed builds and leaks. A part with nothing in it is left out.
std::string Summary(const Totals& totals, const Screen& screen);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_SUMMARY_H_
