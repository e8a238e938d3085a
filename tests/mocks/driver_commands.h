#ifndef SWITCHYARD_TESTS_MOCKS_DRIVER_COMMANDS_H_
#define SWITCHYARD_TESTS_MOCKS_DRIVER_COMMANDS_H_

#include "tests/mocks/echo.h"

namespace switchyard::mock {

// Objects with reference counts, and commands with events and profiling. Nothing runs until the
// program waits. On the device's clock, a kernel takes a microsecond for each work-item, and a
// transfer a nanosecond for each byte. A source with the word "broken" does not build.
void AddCommands(DispatchTable& table);

}  // namespace switchyard::mock

#endif  // SWITCHYARD_TESTS_MOCKS_DRIVER_COMMANDS_H_
