// Declares what the optional library's search needs from the operating system.
//
// A function's address is an integer here, since ISO C has no conversion from void* to a function.

#ifndef SWITCHYARD_LOADER_OPTIONAL_SYSTEM_H_
#define SWITCHYARD_LOADER_OPTIONAL_SYSTEM_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "loader/base/compiler.h"
#include "loader/optional/candidates.h"
#include "loader/optional/text.h"

typedef struct {
  void* handle;
  uintptr_t pixel_lookup;  // The library's loadOpenCLPointer, or 0 if it exports its functions.
} SwitchyardLibrary;

typedef enum {
  kOpened,
  kRejected,
  // Another thread is starting a library, so it is not yet known whether this one has OpenCL.
  kStillStarting,
} SwitchyardOutcome;

// The reasons, on every system, for rejecting a library that could be loaded.
#define SWITCHYARD_HAS_NO_OPENCL "has no clGetPlatformIDs"
#define SWITCHYARD_IS_A_WRAPPER "only leads back to Switchyard's optional library"

SWITCHYARD_BEGIN_HIDDEN

// If the candidate has OpenCL, opens it and writes `path`. Otherwise writes only `reason`. After
// the result kOpened, the library is never closed.
SwitchyardOutcome SwitchyardOpenLibrary(const SwitchyardCandidate* candidate,
                                        SwitchyardLibrary* library, SwitchyardText* path,
                                        SwitchyardText* reason);

// Returns 0 if the library lacks the function.
uintptr_t SwitchyardFindInLibrary(const SwitchyardLibrary* library, const char* name);

// Whether a library has called back into this code, on this thread, from within
// SwitchyardOpenLibrary or SwitchyardFindInLibrary. If so, calling either function again might
// never return.
bool SwitchyardIsReentered(void);

// These save and restore the thread's errno, or on Windows its last error. Restoring also clears
// any pending dlerror message.
unsigned long SwitchyardSaveError(void);
void SwitchyardRestoreError(unsigned long error);

// Returns null if there is no memory.
void* SwitchyardAllocate(size_t size);
void SwitchyardFree(void* memory);

SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_OPTIONAL_SYSTEM_H_
