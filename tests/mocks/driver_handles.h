// Implements the script's "checks_handles": each function that takes a platform handle refuses
// every handle but the driver's own. That includes functions of extensions that the fake driver
// lacks.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

void AddHandleChecks(DispatchTable& table);

// Returns null unless `name` is one of these functions and is one that programs look up by name.
void* FindHandleFunction(const char* name);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_
