// Declares the optional library's search for the system's OpenCL. One result serves the whole
// process.

#ifndef SWITCHYARD_LOADER_OPTIONAL_SEARCH_H_
#define SWITCHYARD_LOADER_OPTIONAL_SEARCH_H_

#include <stdbool.h>
#include <stdint.h>

#include "loader/base/compiler.h"
#include "loader/optional/candidates.h"
#include "loader/optional/system.h"

enum { kLongestCandidate = 96, kLongestReason = 416 };

typedef struct {
  bool found;
  SwitchyardLibrary library;
  char path[4096];
  char report[kMostCandidates * (kLongestCandidate + kLongestReason)];
} SwitchyardSearch;

SWITCHYARD_BEGIN_HIDDEN

// Returns the result of the search, and runs the search if none has finished. Returns null if a
// library is still starting or there is no memory; a later call may then succeed.
const SwitchyardSearch* SwitchyardSearchOnce(void);

// Sets `address` to the function `name` of the library that was found, or to 0. Returns false if
// the answer is not known yet, so that the caller must not cache it.
bool SwitchyardFindFunction(const char* name, uintptr_t* address);

SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_OPTIONAL_SEARCH_H_
