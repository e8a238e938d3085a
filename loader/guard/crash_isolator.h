// Finds which drivers and layers must be skipped so that the others can start. It loads them in a
// helper process as many times as that takes.

#ifndef SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_
#define SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_

#include "loader/guard/helper_runner.h"

namespace switchyard::guard {

struct SkippedLibrary {
  size_t index;  // In the runner's list of libraries.
  bool timed_out;
  bool only_with_others;  // The library works alone, and conflicts with another.
  Text failure_text;      // How the library failed, such as "crashes (signal 11)".
};

struct Isolation {
  Vector<SkippedLibrary> skipped;  // Each of these has just failed in a helper process.
  bool rest_passed = true;         // Whether a helper process started all the other libraries.
};

// Tests the libraries of `library_set`, which holds every index of the runner's list. With a
// timeout of zero, no library times out.
Isolation IsolateFailures(HelperRunner& runner, LibrarySet library_set, uint32_t timeout_seconds);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_CRASH_ISOLATOR_H_
