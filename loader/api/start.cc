#include "loader/api/start.h"

#include "loader/api/bottom.h"
#include "loader/os/process.h"

// The entry point of libOpenCL.so.1, which the link names. A process begins with a stack that is
// not aligned as after a call.
#if defined(__i386__) || defined(__x86_64__)
extern "C" [[gnu::force_align_arg_pointer]] void SwitchyardHelperEntry();
#else
extern "C" void SwitchyardHelperEntry();
#endif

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

#ifdef _WIN32
// For the static library in a program, which the guard starts again as its helper. This comes
// before the program's own constructors. OpenCL.dll has no C runtime, and so never runs it.
[[gnu::constructor(101)]] void BeforeProgram() {
  if (os::MayBeHelperInConstructor()) ServeGuardIfHelper(own_api);
}
#endif

}  // namespace

void EnsureStarted() { StartOnce(own_api); }

void StartTrial(Trial& trial) { StartWith(own_api, trial); }

}  // namespace switchyard

void SwitchyardHelperEntry() { switchyard::os::RunAsProgram(switchyard::HelperMain); }
