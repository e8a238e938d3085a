// cldoctor trace.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_H_

#include <cstdio>

#include "tools/support/program.h"

namespace switchyard::doctor {

// Runs `command` under the trace layer and sums up on stderr. Gives the program's exit status.
int RunTraced(const Text& file, const Arguments& command, bool colour);

// A table by function, with failed calls first. Memory does not grow with the trace.
Text SummarizeTrace(std::FILE* trace, bool colour);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_H_
