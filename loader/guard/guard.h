// The guard keeps a driver or layer that crashes as it starts from ending every program. It leaves
// a library out only if that library has just failed in a helper. docs/guard.md describes it.
#ifndef SWITCHYARD_LOADER_GUARD_GUARD_H_
#define SWITCHYARD_LOADER_GUARD_GUARD_H_

#include "loader/discovery/discovery.h"
#include "loader/os/helper_process.h"
#include "loader/settings/settings.h"
#include "loader/steps/start_options.h"

namespace switchyard::guard {

// Tries the candidates in a helper if one of them is a suspect, and gives the outcome "held back"
// to each that fails there. It also turns on the marks. `entry` is where the helper begins.
void Screen(const Settings& settings, const StartOptions& options, os::HelperEntry* entry,
            Candidates& candidates);

// Whether a helper has just started the driver, and found no device. False if there can be no
// helper, or the guard is off.
bool HelperFindsNoDevice(std::string_view library, const StartOptions& options);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_GUARD_H_
