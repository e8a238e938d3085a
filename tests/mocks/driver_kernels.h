// The behaviour of programs and kernels that the tests need and the fake driver lacks.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// Every kernel adds to each value of its buffer that value's index, as cldoctor's test kernel does.
// If the script has "kernel=wrong", the kernel omits the last value. The script's "on_run" makes
// the launch misbehave.
void AddIndexKernel(DispatchTable& table);

// A build that has a callback returns at once, and runs in the next clFinish.
void AddLateBuilds(DispatchTable& table);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_
