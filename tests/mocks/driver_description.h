// Describes the fake driver's platforms and devices as the script says.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_DESCRIPTION_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_DESCRIPTION_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// The handles dispatch through `table`. This function does not use the heap, since some tests make
// allocations fail and others unload the mock under a leak checker.
void DescribeFromScript(const DispatchTable* table, LastCall* last_call);

// Whether `handle` is one of this driver's platforms.
bool IsOwnPlatform(const void* handle);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_DESCRIPTION_H_
