// A trace that the layer writes by itself. Any number of processes may share it. Their records
// wait in a folder beside it, until one of them exits or `cldoctor trace --complete` is run.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_

#include <cstdint>

#include "loader/os/open_file.h"

namespace switchyard::trace {

os::Path FolderOfEventFiles(const os::Path& trace);

// Starts a new or empty file, or checks that it holds a trace, and gives its full path. The result
// is what is wrong with the file, or null.
const char* PrepareTrace(const char* path, os::Path& resolved);

struct Completion {
  const char* fault = nullptr;  // What is wrong with the file.
  uint64_t events_added = 0;
  unsigned files_in_use = 0;
  unsigned files_damaged = 0;
  unsigned files_of_other_versions = 0;
};

// Moves the records of all processes that have ended into the trace. If this is cut off, the next
// time mends the trace, and no event is lost or doubled.
Completion CompleteTrace(const os::Path& trace);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_
