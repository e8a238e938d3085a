// What the tests need of programs and kernels, and the fake driver does not do.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// Every kernel adds its index to each value of its buffer, as cldoctor's check expects. With the
// script's "kernel=wrong" it misses the last value, and "on_run" misbehaves.
void AddIndexKernel(DispatchTable& table);

// A build that has a callback returns at once, and runs in the next clFinish.
void AddLateBuilds(DispatchTable& table);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_KERNELS_H_
