// With a probe start, a tool such as cldoctor-probe starts the loader on a given list of drivers
// and layers, and the loader does no search of its own. This interface is private: the tool and the
// loader must have the same version.

#ifndef SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_
#define SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_

#include "loader/abi/opencl.h"
#include "loader/choice/numbered_device.h"
#include "loader/discovery/discovery.h"

namespace switchyard {

struct PlatformOrigin {
  cl_platform_id platform;
  size_t driver;  // An index into ProbeStart::candidates.drivers.
  size_t number;  // The platform's index when OCL_ICD_DEVICES is not set.
};

// The tool sets the first three members. The loader sets each candidate's outcome, and fills in
// `origins` and `devices`.
struct ProbeStart {
  Candidates candidates;
  bool lists_devices = false;
  bool is_guarded = false;

  Vector<PlatformOrigin> origins;
  Vector<NumberedDevice> devices;  // Includes the devices that OCL_ICD_DEVICES hides.
};

using ProbeStartFunction = void(ProbeStart& probe_start);

// To get the ProbeStartFunction of a shared loader, pass clGetExtensionFunctionAddress this name
// followed by Switchyard's version. The lookup works only until start-up is over.
#define SWITCHYARD_PROBE_START_NAME "clStartForProbeSWITCHYARD-"

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_PROBE_START_H_
