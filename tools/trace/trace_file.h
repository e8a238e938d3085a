// A Trace Event file that is valid JSON after every call, so a crash loses nothing and no event
// waits in memory. Threads and processes may share it.

#ifndef SWITCHYARD_TOOLS_TRACE_TRACE_FILE_H_
#define SWITCHYARD_TOOLS_TRACE_TRACE_FILE_H_

#include <string_view>

#include "loader/base/text.h"

namespace switchyard::trace {

inline constexpr char kFileVariable[] = "OCL_TRACE_FILE";

// Between these is one event a line.
inline constexpr std::string_view kHeader = "{\"traceEvents\":[";
inline constexpr std::string_view kFooter = "\n]}\n";

// Starts a new or empty file, or continues a trace. Gives what went wrong, or nullptr.
const char* OpenTrace(const char* path);

void AppendEvent(const Text& event);

void CloseTrace();

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_TRACE_FILE_H_
