// Turns a diagnosis into a list of problems, each with its fix. Advice is chosen from the Cause of
// each failure and from what is on the machine. Where possible, a fix is first tested in the probe
// (cldoctor-probe), the separate process in which cldoctor loads drivers.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_

#include "tools/cldoctor/advice/commands.h"
#include "tools/cldoctor/advice/problem.h"
#include "tools/cldoctor/diagnosis/diagnosis.h"

namespace switchyard::doctor {

// Returns the problems, the most serious first.
std::vector<Problem> FindProblems(const Diagnosis& diagnosis, const Prober& prober);

// Runs the user's program again with each fix that only changes environment variables, and stores
// the outcome in Problem::works_in_program.
void TryFixesInProgram(const Diagnosis& diagnosis, const Prober& prober,
                       std::vector<Problem>& problems);

// Explains why a setting that is valid and in force has no effect on this machine. Returns an empty
// string if the setting takes effect.
std::string WhyNotInEffect(const Diagnosis& diagnosis, const Assignment& assignment);

// Returns a problem if a setting in force has a value that is invalid or that matches nothing.
std::optional<Problem> CheckAssignment(const Diagnosis& diagnosis, const Assignment& assignment);

// Returns a sentence that gives the number, type and name of each device.
std::string ListDevices(const std::vector<ListedDevice>& devices);

// Returns "crashes" or "hangs", for an entry that does one of the two.
const char* CrashesOrHangs(const Entry& entry);

// Returns a filter pattern that matches `name`. A star replaces each character that a pattern
// cannot contain or that a terminal cannot show.
std::string PatternFor(std::string_view name);

// These return the settings section for the program in which the library failed, and the command
// that disables the library for that program only.
Scope ScopeOfProgram(const SkippedByGuard& skipped);
std::optional<Command> DisableForItsProgram(const SkippedByGuard& skipped);

// Returns the simplest filter pattern that matches `entry`, which is an element of `all`. Where
// possible, the pattern matches no other entry for which `must_stay` is true. By default, the
// entries that work must stay.
std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all);
std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all,
                          const std::function<bool(const Entry&)>& must_stay);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_ADVICE_ADVICE_H_
