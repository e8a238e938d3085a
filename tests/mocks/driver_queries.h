#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// Adds the fake driver's queries of platforms and devices, with the script's faults around them.
// Arguments that are too large to be real echo.
void AddQueries(DispatchTable& table);

// The one extension function that the script offers, or nullptr. It returns the driver's name.
void* FindExtensionFunction(const char* name);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_
