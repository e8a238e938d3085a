// The guard keeps a driver or layer that crashes as it starts from crashing every program. It skips
// a library only if that library has just failed in a helper process, which is a separate process
// that loads the same libraries. docs/guard.md describes the guard.

#ifndef SWITCHYARD_LOADER_GUARD_GUARD_H_
#define SWITCHYARD_LOADER_GUARD_GUARD_H_

#include "loader/discovery/discovery.h"
#include "loader/os/helper_process.h"
#include "loader/settings/settings.h"
#include "loader/steps/start_options.h"

namespace switchyard::guard {

// Tests the candidates in a helper process if one of them is a suspect (a library in which a
// program has ended), or if OCL_ICD_GUARD is `always`. Each candidate that fails there gets the
// status kSkippedByGuard. This also turns on the mark files of marks.h. `entry` is the function at
// which the helper process begins.
void Screen(const Settings& settings, const StartOptions& options, os::HelperEntry* entry,
            Candidates& candidates);

enum class HelperFinding : uint8_t {
  kNoDevice,  // The driver started, and each of its platforms said that it has no device.
  // The driver has a device, or something failed, or no helper process can be run.
  kMayHaveDevice,
  // The driver exceeded the guard's timeout. The user has been told that it is skipped.
  kTimedOut,
};

// Starts one driver in a helper process, and asks the driver for its devices.
HelperFinding AskHelperForDevices(std::string_view library, const StartOptions& options);

}  // namespace switchyard::guard

#endif  // SWITCHYARD_LOADER_GUARD_GUARD_H_
