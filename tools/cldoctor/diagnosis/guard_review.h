// What the loader's guard has met on this machine, from its suspicions.
#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_

#include "tools/cldoctor/diagnosis/facts.h"

namespace switchyard::doctor {

// A library that a program's last start went without, or in which a program keeps ending.
struct SkippedByGuard {
  enum class State : uint8_t {
    kConfirmed,  // It fails in our own try too.
    kWorksNow,
    kNotTried,  // It is not among this run's drivers and layers, or is filtered.
  };

  std::string program;
  std::string library;
  LoadStatus status;
  std::string detail;  // Such as "crashes (signal 11)", or "ended the last 2 runs".
  State state;
  bool is_clash;  // It works in the guard's helper, so the guard does not hold it back.
};

struct GuardReview {
  std::vector<SkippedByGuard> skipped;

  // Whether the next start of any program with these drivers and layers tries them in a helper.
  bool has_suspect = false;
};

// Compares each suspicion with what our own tries found. It removes those whose library has been
// uninstalled. `loader_path` tells which prefix's settings count.
GuardReview ReviewSuspects(const Found& drivers, const Found& layers, const Text& loader_path);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_GUARD_REVIEW_H_
