// This file connects the exported entry points to the start-up code in loader/runtime. It also
// holds the ways in which the loader starts as the helper process, where the guard (loader/guard)
// tests drivers that may crash.

#include "loader/api/start.h"

#include "loader/api/bottom.h"
#include "loader/base/compiler.h"
#include "loader/os/process.h"

// Execution begins here when libOpenCL.so.1 is run as a program. A linker flag in BUILD.bazel names
// this function.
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
  RunIfHelperProcess(own_api);
  os::WriteLogLine(
      Text("Switchyard " SWITCHYARD_VERSION " is a library. To check it, run cldoctor.\n"));
  return 2;
}

#ifdef SWITCHYARD_HELPER_MAY_BEGIN_IN_CONSTRUCTOR
// When the loader is linked statically, the guard starts the program itself again as the helper
// process. This constructor then takes over before the program's own code runs.
void BeforeProgram() {
  if (os::MayBeHelperInConstructor()) RunIfHelperProcess(own_api);
}
SWITCHYARD_RUN_AT_START(BeforeProgram);
#endif

}  // namespace

void EnsureStarted() { StartOnce(own_api); }

void StartForProbe(ProbeStart& probe_start) { StartWith(own_api, probe_start); }

}  // namespace switchyard

void SwitchyardHelperEntry() { switchyard::os::RunAsProgram(switchyard::HelperMain); }
