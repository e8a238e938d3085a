// Finds out what a program would meet on this machine.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_H_

#include "loader/discovery/discovery.h"
#include "tools/cldoctor/probe.h"

namespace switchyard::doctor {

// Two that each work alone. `first` is null if it takes more than two.
struct Conflict {
  const Candidate* first;
  const Candidate* second;
};

struct Diagnosis {
  Settings settings;
  SystemLoader loader;
  Search drivers = {.records_places = true};
  Search layers = {.records_places = true};
  Vector<Conflict> conflicts;
  Selection without_devices;         // Drivers whose platforms are all empty.
  Vector<PlatformReport> platforms;  // Of the survivors together, in final order.

  size_t UsableDevices() const;
};

// Whether it takes the whole program down with it.
inline bool IsFatal(const Candidate& candidate) {
  return candidate.outcome.verdict == Verdict::kCrashed ||
         candidate.outcome.verdict == Verdict::kTimedOut;
}

Diagnosis Diagnose(unsigned timeout_seconds);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_H_
