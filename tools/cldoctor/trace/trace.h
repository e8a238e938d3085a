// Declares the `cldoctor trace` command, which records and summarises a program's OpenCL calls.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

struct TraceOptions {
  std::string file;       // The file for the timeline. Empty for no timeline.
  std::string json_file;  // The file for the summary as JSON. Empty for none.
  std::string only;       // Patterns for the functions to record. Empty for all functions.
  bool times_devices = true;
};

// Runs `command` under the trace layer, and prints the summary on stderr. Returns the program's
// exit status.
int RunTraced(const TraceOptions& options, const Strings& command);

// Prints the summary of a saved timeline on stdout. `json_file` may be empty.
void SummariseTrace(const std::string& file, const std::string& json_file);

// For a trace that the layer wrote without cldoctor: adds the calls of the processes that ended
// without adding their own, such as after a crash.
void CompleteTrace(const std::string& file);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_TRACE_TRACE_H_
