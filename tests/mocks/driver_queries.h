// The mock driver's platform and device queries, and its extension function.

#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// Adds the fake driver's platform and device queries, with the faults that the script asks for. A
// call whose arguments are too large to be real is echoed instead (see echo.h).
void AddQueries(DispatchTable& table);

// Returns the one extension function that the script offers, or nullptr. That function returns the
// driver's name.
void* FindExtensionFunction(const char* name);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_QUERIES_H_
