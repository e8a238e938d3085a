// cldoctor trace.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct TraceOptions {
  std::string file;       // Empty for only the summary.
  std::string json_file;  // For the summary. Empty for none.
  std::string only;       // Patterns for functions. Empty for all.
  bool times_devices = true;
};

// Runs `command` under the trace layer and sums up on stderr. Gives the program's exit status.
int RunTraced(const TraceOptions& options, const Strings& command);

// Prints the summary of a saved timeline on stdout. `json_file` may be empty.
void SummariseTrace(const std::string& file, const std::string& json_file);

// Adds to a trace the calls of processes that died while the layer, used alone, traced them.
void CompleteTrace(const std::string& file);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_
