// Turns a diagnosis into problems, each with its fix. Advice is chosen by typed causes and by facts
// about the machine. Where a fix can be tried in a probe, it is.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_

#include "tools/cldoctor/advice/commands.h"
#include "tools/cldoctor/advice/problem.h"
#include "tools/cldoctor/diagnosis/diagnosis.h"

namespace switchyard::doctor {

// The most serious first.
std::vector<Problem> FindProblems(const Diagnosis& diagnosis, const Prober& prober);

// Runs the program again with each fix that only changes variables.
void TryFixesInProgram(const Diagnosis& diagnosis, const Prober& prober,
                       std::vector<Problem>& problems);

// Why a good value in force changes nothing here. Empty if it does its job.
std::string WhyNotInEffect(const Diagnosis& diagnosis, const Assignment& assignment);

// The problem with a value in force that does not do what its writer meant.
std::optional<Problem> CheckAssignment(const Diagnosis& diagnosis, const Assignment& assignment);

// A sentence that gives their numbers and names.
std::string ListDevices(const std::vector<ListedDevice>& devices);

// "crashes" or "hangs".
const char* FateOf(const Entry& entry);

// A pattern for `name`, with a star for whatever a pattern or a terminal cannot carry.
std::string PatternFor(std::string_view name);

// The section of the program that met the library, and the command that disables the library there.
Scope ScopeOfProgram(const SkippedByGuard& held);
std::optional<Command> DisableForItsProgram(const SkippedByGuard& held);

// The plainest pattern that hides `entry`, which is one of `all`, and if it can none that must
// stay: by default, those that work.
std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all);
std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all,
                          const std::function<bool(const Entry&)>& must_stay);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_
