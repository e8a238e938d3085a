// Creates and completes the JSON trace that the layer writes when it runs without cldoctor. Any
// number of processes may share one trace. Their event files stay in a folder beside the trace
// until one of the processes exits, or `cldoctor trace --complete` is run.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_

#include <cstdint>

#include "loader/os/open_file.h"

namespace switchyard::trace {

// Returns the trace's path with ".records" added, or an empty path if that is too long.
os::Path FolderOfEventFiles(const os::Path& trace);

// Starts a trace in `path` if the file is new or empty, and otherwise checks that the file holds a
// trace. Sets `resolved` to the full path. Returns an error message about the file, or null.
const char* PrepareTrace(const char* path, os::Path& resolved);

struct Completion {
  const char* fault = nullptr;  // An error message about the trace file, or null.
  uint64_t events_added = 0;
  unsigned files_in_use = 0;
  unsigned files_damaged = 0;
  unsigned files_of_other_versions = 0;
};

// Moves the events of all processes that have ended into the trace. If a call is interrupted, the
// next call repairs the trace, and no event is lost or duplicated.
Completion CompleteTrace(const os::Path& trace);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_COMPLETION_H_
