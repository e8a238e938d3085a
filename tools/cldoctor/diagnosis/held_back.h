// What the loader's guard holds back, from its records.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HELD_BACK_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HELD_BACK_H_

#include "tools/cldoctor/diagnosis/facts.h"

namespace switchyard::doctor {

struct HeldBack {
  enum class State : uint8_t {
    kConfirmed,  // It fails in our own try too.
    kRetried,    // It works here, so its program will try it again.
    kNotTried,   // It is not among this run's drivers and layers, or is filtered.
  };

  std::string program;
  std::string library;
  Verdict verdict;
  std::string detail;
  State state;
};

// Compares each verdict with what our own tries found. One that they do not bear out is marked as
// doubtful, and not removed: the fault may lie in that program alone. One for drivers that have
// been uninstalled is removed.
std::vector<HeldBack> ReviewVerdicts(const Found& drivers, const Found& layers);

// Whether the guard would keep a program with these settings from something that it knows to fail.
bool GuardIsActive(const Settings& settings);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_HELD_BACK_H_
