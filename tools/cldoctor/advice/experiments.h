// Finds why a driver has no device, or cannot run a kernel, by trying it again under changes.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_

#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {

struct DriverFailure {
  const Entry& driver;
  std::string start;                 // What is wrong, as the start of a sentence.
  Strings words;                     // What the driver said.
  Kernels kernels = Kernels::kSkip;  // Whether it takes a kernel to show it.
};

// Each gives whether it found the cause.
bool AddUnwritableTemporaryFolder(Advisor& advisor, const DriverFailure& failure);
bool AddSwitchThatHelps(Advisor& advisor, const DriverFailure& failure);
bool AddLibraryOffSearchPath(Advisor& advisor, const DriverFailure& failure,
                             const Strings& missing);

// The libraries that the driver looks for in vain, in the step that fails.
Strings LibrariesThatItMisses(const Advisor& advisor, const DriverFailure& failure);

// Names them, and says how to get them in this kind of place.
std::string AdviceOnMissing(const Strings& missing, const KnownDriver* known);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_
