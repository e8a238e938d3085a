// Declares what the code in this folder needs and POSIX has no function for. ../linux implements
// these functions fully, and plain/ implements them as far as any POSIX system can.

#ifndef SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_
#define SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_

#include "loader/base/load_status.h"
#include "loader/base/text.h"
#include "loader/os/posix/input_file.h"

namespace switchyard::os {

// Returns the file that dlopen would load for `name`, which the dynamic linker reveals only after
// mapping the file. A path is returned unchanged. The result is empty if no file is found. Variants
// of a library for one processor model are not searched for.
Text FindLibraryFile(const char* name);

// Checks a regular file before dlopen sees it. Returns false, and fills in `failure`, if dlopen
// would crash on the file or report a misleading error.
bool HasLoadableHeaders(const InputFile& file, Outcome& failure);

// Describes why dlopen has just failed.
void ExplainOpenFailure(const char* name, Outcome& failure);

// The next function is defined in this folder, for use by ../linux and plain/.

// Returns false for a file on which dlopen would hang or crash.
bool IsSafeToOpen(const char* name, Outcome& failure);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_
