// Runs one small kernel, so that a benchmark can measure the time to a program's first result.

#ifndef SWITCHYARD_TESTS_BENCH_FIRST_KERNEL_H_
#define SWITCHYARD_TESTS_BENCH_FIRST_KERNEL_H_

#include "loader/abi/opencl.h"

namespace switchyard::bench {

// Builds and runs a kernel on the platform's first device. False unless its result is right.
bool RunFirstKernel(void* loader, cl_platform_id platform);

}  // namespace switchyard::bench

#endif  // SWITCHYARD_TESTS_BENCH_FIRST_KERNEL_H_
