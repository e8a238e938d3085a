// A fingerprint is a few bytes that change whenever the thing that they describe changes. Each
// function here appends one, so that the loader can tell whether its saved files still apply.

#ifndef SWITCHYARD_LOADER_OS_FINGERPRINTS_H_
#define SWITCHYARD_LOADER_OS_FINGERPRINTS_H_

#include "loader/base/text.h"

namespace switchyard::os {

// Describes a library's file. `name` is a path, or a name that the system would search for.
void AppendLibraryFingerprint(const char* name, Text& fingerprint);

// Distinguishes machines and containers that share a folder.
void AppendMachineFingerprint(Text& fingerprint);

void AppendBootFingerprint(Text& fingerprint);

// Describes the user and the user's groups.
void AppendUserFingerprint(Text& fingerprint);

// Describes the device nodes of GPUs and accelerators, and who may open them.
void AppendDeviceFingerprint(Text& fingerprint);

// Describes the system's index of installed libraries.
void AppendInstalledLibrariesFingerprint(Text& fingerprint);

// Describes the libraries in this process, which a driver could use or clash with.
void AppendLoadedLibrariesFingerprint(Text& fingerprint);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_FINGERPRINTS_H_
