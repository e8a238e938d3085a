// Reaches OpenCL in Android's libOpenCL-pixel.so and libOpenCL-car.so. A program must call the
// library's enableOpenCL(), and then get each OpenCL function from its loadOpenCLPointer(name).

#ifndef SWITCHYARD_LOADER_OPTIONAL_PIXEL_PROTOCOL_H_
#define SWITCHYARD_LOADER_OPTIONAL_PIXEL_PROTOCOL_H_

#include <stdbool.h>
#include <stdint.h>

#include "loader/base/compiler.h"

SWITCHYARD_BEGIN_HIDDEN

// Enables the library, and sets `lookup` to its loadOpenCLPointer. `lookup` is 0 if the library
// lacks either function. Returns false after waiting five seconds for another thread that is
// enabling a library.
bool SwitchyardEnablePixelLibrary(void* handle, uintptr_t* lookup);

uintptr_t SwitchyardCallPixelLookup(uintptr_t lookup, const char* name);

// Whether either function of the protocol is running on this thread.
bool SwitchyardIsInPixelLibrary(void);

SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_OPTIONAL_PIXEL_PROTOCOL_H_
