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

enum class HelperFinding : uint8_t {
  kNoDevice,       // The driver started, and each of its platforms said that it has no device.
  kMayHaveDevice,  // It has one, or something failed, or there is no helper to ask.
  kTimedOut,       // It overran the guard's timeout. The user has been told that it is left out.
};

// Starts one driver in a helper, and asks it for devices.
HelperFinding AskHelperForDevices(std::string_view library, const StartOptions& options);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_GUARD_H_
