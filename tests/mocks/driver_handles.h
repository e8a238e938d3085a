// The script's "checks_handles": each function that takes a platform handle refuses any but the
// driver's own. That includes functions of extensions that the fake driver lacks.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

void AddHandleChecks(DispatchTable& table);

// Null unless it is one of those that a driver gives out by name.
void* FindHandleFunction(const char* name);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_HANDLES_H_
