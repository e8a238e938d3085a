// Finds out, in as many tries as it takes, what must be left out for the rest to start.
#ifndef SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_
#define SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_

#include "loader/guard/helper_runner.h"

namespace switchyard::guard {

struct SkippedLibrary {
  size_t place;
  bool timed_out;
  bool only_with_others;
  Text fate;  // Such as "crashes (signal 11)".
};

struct Isolation {
  Vector<SkippedLibrary> skipped;  // Each has just failed in a helper.
  bool rest_passed = true;         // A helper got through all the other libraries.
};

// The company is that of all the runner's libraries. With a timeout of zero, none times out.
Isolation IsolateFailures(HelperRunner& runner, LibrarySet library_set, uint32_t timeout_seconds);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_
