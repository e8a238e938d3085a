// A process holds a mark, a small file, while it is inside a driver or layer for the first time.
// The mark names that library. If the process ends there, the mark stays and nobody holds it.
#ifndef SWITCHYARD_LOADER_GUARD_MARKS_H_
#define SWITCHYARD_LOADER_GUARD_MARKS_H_

#include <string_view>

#include "loader/abi/dispatch_table.h"
#include "loader/guard/suspects.h"

namespace switchyard::guard {

// From now on each announced step of start-up runs under a mark. `history` names this program. If
// it names a library too, a mark for that library carries on its count of endings.
void EnableMarks(const SuspectStore& store, const Suspect& history);
bool MarksAreEnabled();

// Hooks for the bottom table. They hold a mark during the first device query of a platform that
// start-up did not ask.
clGetDeviceIDs_t GetDeviceIds;
clCreateContextFromType_t CreateContextFromType;

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_MARKS_H_
