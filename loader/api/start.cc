#include "loader/api/start.h"

#include "loader/api/bottom.h"
#include "loader/base/compiler.h"
#include "loader/os/process.h"

// The entry point of libOpenCL.so.1, which the link names.
extern "C" SWITCHYARD_PROCESS_ENTRY void SwitchyardHelperEntry();

namespace switchyard {

constinit Routes routes = &kPlainTable;

namespace {

constinit const Api own_api = {&kPlainTable,
                               &routes,
                               {&::clGetExtensionFunctionAddress, &::clGetPlatformInfo,
                                &::clGetDeviceIDs, &::clGetDeviceInfo, &::clCreateContext},
                               &SwitchyardHelperEntry};

int HelperMain() {
  ServeGuardIfHelper(own_api);
  os::WriteLogLine(
      Text("Switchyard " SWITCHYARD_VERSION " is a library. To check it, run cldoctor.\n"));
  return 2;
}

#ifdef SWITCHYARD_HELPER_MAY_BEGIN_IN_CONSTRUCTOR
// For the static library in a program, which the guard starts again as its helper.
void BeforeProgram() {
  if (os::MayBeHelperInConstructor()) ServeGuardIfHelper(own_api);
}
SWITCHYARD_RUN_AT_START(BeforeProgram);
#endif

}  // namespace

void EnsureStarted() { StartOnce(own_api); }

void StartForProbe(ProbeStart& probe_start) { StartWith(own_api, probe_start); }

}  // namespace switchyard

void SwitchyardHelperEntry() { switchyard::os::RunAsProgram(switchyard::HelperMain); }
