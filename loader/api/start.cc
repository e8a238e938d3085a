#include "loader/api/start.h"

#include "loader/api/bottom.h"

namespace switchyard {
namespace {

constinit const Api own_api = {&routes,
                               {&::clGetExtensionFunctionAddress, &::clGetPlatformInfo,
                                &::clGetDeviceIDs, &::clGetDeviceInfo, &::clCreateContext}};

#ifdef _WIN32
// For the static library in a program, which the guard starts again as its child. This comes before
// the program's own constructors. OpenCL.dll has no C runtime, and so never runs it.
[[gnu::constructor(101)]] void BeforeProgram() { ServeGuardIfItsChild(own_api); }
#endif

}  // namespace

void EnsureStarted() { StartOnce(own_api); }

void StartTrial(Trial& trial) { StartWith(own_api, trial); }

}  // namespace switchyard
