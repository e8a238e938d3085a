// Finds out, in as many children as it takes, what must be left out for the rest to start.

#ifndef SWITCHYARD_LOADER_GUARD_JUDGE_H_
#define SWITCHYARD_LOADER_GUARD_JUDGE_H_

#include "loader/guard/child_try.h"
#include "loader/guard/verdicts.h"

namespace switchyard {

// Adds to `holds` only what has taken down two children. False if a try told nothing, so that the
// rest may still fail.
bool Judge(Vector<Suspect> suspects, const TryOptions& options, Vector<Hold>& holds);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_JUDGE_H_
