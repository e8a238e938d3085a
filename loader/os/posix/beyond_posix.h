// What the code in this folder needs, and POSIX has no function for. ../linux has the full answers,
// and plain/ has those that any POSIX system can give.

#ifndef SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_
#define SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_

#include "loader/base/load_status.h"
#include "loader/base/text.h"
#include "loader/os/posix/input_file.h"

namespace switchyard::os {

// The file that dlopen would take, which the dynamic linker tells only once it has mapped it. A
// path is its own answer. Empty if none is found; variants for one processor model are not sought.
Text FindLibraryFile(const char* name);

// Whether dlopen would handle the content of this regular file well.
bool HasSoundHeaders(const InputFile& file, Outcome& failure);

// Describes why dlopen has just failed.
void ExplainOpenFailure(const char* name, Outcome& failure);

// The rest is defined in this folder, for those two.

// False for a file on which dlopen would hang or crash.
bool IsSafeToOpen(const char* name, Outcome& failure);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_BEYOND_POSIX_H_
