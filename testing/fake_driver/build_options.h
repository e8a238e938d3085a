// Interprets the options of a program build for one of the fake driver's devices.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_BUILD_OPTIONS_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_BUILD_OPTIONS_H_

#include <string_view>

#include "loader/base/text.h"
#include "testing/fake_driver/description.h"

namespace switchyard::fake {

// Whether one of the options is exactly `wanted`.
bool HasOption(std::string_view options, std::string_view wanted);

// The version of OpenCL C that -cl-std asks for, or the device's default. 120 stands for 1.2.
unsigned LanguageVersion(cl_device_id device, std::string_view options);

// A #define for each macro that the device predefines, and for each -D.
Text PredefinedMacros(cl_device_id device, std::string_view options);

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_BUILD_OPTIONS_H_
