// Finds why a driver has no device, or cannot run a kernel, by testing the driver again with
// changed environment variables.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_

#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {

struct DriverFailure {
  const Entry& driver;
  std::string start;                 // What is wrong, as the start of a sentence.
  Strings words;                     // The lines that the driver printed.
  Kernels kernels = Kernels::kSkip;  // kRun if only running a kernel shows the failure.
};

// Each tests one possible cause. If the change makes the driver work, the function adds a problem
// and returns true.
bool AddUnwritableTemporaryFolder(Advisor& advisor, const DriverFailure& failure);
bool AddVariableThatHelps(Advisor& advisor, const DriverFailure& failure);
bool AddLibraryOffSearchPath(Advisor& advisor, const DriverFailure& failure,
                             const Strings& missing);

// Returns the libraries that the driver looks for and does not find, in the step that fails.
Strings MissingLibrariesOf(const Advisor& advisor, const DriverFailure& failure);

// Returns advice that names the missing libraries. In a container, the advice also says how the
// container gets them, if the table of known drivers has that information.
std::string AdviceOnMissing(const Strings& missing, const KnownDriver* known);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_EXPERIMENTS_H_
