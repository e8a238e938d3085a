// A mark file is a small locked file that names the driver or layer that a process is starting, or
// is asking for devices for the first time. If the process ends inside that library, the file
// remains without its lock, and a later start-up can tell where the process ended.

#ifndef SWITCHYARD_LOADER_GUARD_MARKS_H_
#define SWITCHYARD_LOADER_GUARD_MARKS_H_

#include <string_view>

#include "loader/abi/dispatch_table.h"
#include "loader/guard/suspects.h"

namespace switchyard::guard {

// After this call, a mark file names the running library during each step of start-up. `history`
// names this program. If it also names a library, a mark file for that library continues the count
// of runs that ended there.
void EnableMarks(const SuspectStore& store, const Suspect& history);
bool MarksAreEnabled();

// These replace two entries of the bottom table, which is the dispatch table that routes calls to
// the drivers. They hold a mark file during the first device query of a platform whose devices
// start-up did not query.
clGetDeviceIDs_t GetDeviceIds;
clCreateContextFromType_t CreateContextFromType;

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_MARKS_H_
