// Reports which libraries the guard has skipped on this machine. The guard is the loader's recovery
// from a library that crashes as it starts. It stores a "suspect" for each library in which a
// program ended, and tests the suspects in a helper process at later starts.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_

#include "tools/cldoctor/diagnosis/facts.h"

namespace switchyard::doctor {

// A library that the guard skipped at a program's last start, or in which a program has ended
// several times in a row.
struct SkippedByGuard {
  enum class State : uint8_t {
    kConfirmed,  // It crashes or hangs in cldoctor's test too.
    kWorksNow,   // It neither crashes nor hangs in cldoctor's test.
    kNotTried,   // It is not among this run's drivers and layers, or is filtered.
  };

  std::string program;
  std::string library;
  LoadStatus status;
  std::string detail;  // Such as "crashes (signal 11)", or "ended the last 2 runs".
  State state;
  // True if the library seems to clash with the program's libraries. It works in the guard's helper
  // process, so the guard does not skip it.
  bool is_clash;
};

struct GuardReview {
  std::vector<SkippedByGuard> skipped;

  // Whether any program with these drivers and layers will test them in a helper process at its
  // next start.
  bool has_suspect = false;
};

// Compares each suspect with cldoctor's own test results, and removes the suspects whose library
// has been uninstalled. `loader_path` decides which installation prefix's settings apply.
GuardReview ReviewSuspects(const Found& drivers, const Found& layers, const Text& loader_path);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_
