// How a tool starts the loader on candidates of its own choice, in place of the loader's search.
// This is no public interface: both sides must be of one version.

#ifndef SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_
#define SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_

#include "loader/abi/opencl.h"
#include "loader/choice/numbered_device.h"
#include "loader/discovery/discovery.h"

namespace switchyard {

struct PlatformOrigin {
  cl_platform_id platform;
  size_t driver;  // An index into the trial's drivers.
  size_t number;  // Its place with no choice of devices in force.
};

// The tool fills in the candidates. The loader gives each its outcome, and fills in the rest.
struct ProbeStart {
  Candidates candidates;
  bool lists_devices = false;
  bool is_guarded = false;

  Vector<PlatformOrigin> origins;
  Vector<NumberedDevice> devices;  // The hidden ones too.
};

using ProbeStartFunction = void(ProbeStart& probe_start);

// In the shared library, clGetExtensionFunctionAddress gives that function until start-up is over.
// The version of Switchyard follows this name.
#define SWITCHYARD_START_TRIAL_NAME "clStartForProbeSWITCHYARD-"

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_
