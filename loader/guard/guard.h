// The guard: a broken driver ends one program at most. docs/guard.md describes it.

#ifndef SWITCHYARD_LOADER_GUARD_GUARD_H_
#define SWITCHYARD_LOADER_GUARD_GUARD_H_

#include "loader/discovery/discovery.h"
#include "loader/os/child.h"
#include "loader/settings/settings.h"

namespace switchyard {

// Gives the verdict "held back" to each candidate that is known to crash or hang this program,
// after trying them in a child if there is cause to. It also turns on the marks.
void HoldBackWhatFails(const Settings& settings, os::ChildWork* work, Search& drivers,
                       Search& layers);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_GUARD_GUARD_H_
