// A stamp is a few bytes that change whenever their subject does. Each function here appends one.

#ifndef SWITCHYARD_LOADER_OS_FINGERPRINTS_H_
#define SWITCHYARD_LOADER_OS_FINGERPRINTS_H_

#include "loader/base/text.h"

namespace switchyard::os {

// `name` is a path, or a name that the system would search for.
void AppendLibraryFingerprint(const char* name, Text& stamp);

// Tells apart machines and containers that share a folder.
void AppendMachineFingerprint(Text& stamp);

void AppendBootFingerprint(Text& stamp);

// The user and the groups.
void AppendUserFingerprint(Text& stamp);

// The nodes of GPUs and accelerators, and who may open them.
void AppendDeviceFingerprint(Text& stamp);

// The system's index of installed libraries.
void AppendInstalledLibrariesFingerprint(Text& stamp);

// The libraries in this process, which a driver could use or clash with.
void AppendLoadedLibrariesFingerprint(Text& stamp);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_FINGERPRINTS_H_
