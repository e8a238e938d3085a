// POSIX cannot tell when the machine has booted or its devices have changed, so nothing that the
// loader kept could be trusted. It has no folder for its files, and starts every driver at once.

#include "loader/os/fingerprints.h"
#include "loader/os/state_files.h"

namespace switchyard::os {

Text StateFolderPath() { return {}; }
bool IsOwnFolder(const Text& /*path*/) { return false; }
bool MakeOwnFolder(const Text& /*path*/) { return false; }
bool WriteNewFile(const Text& /*path*/, std::string_view /*content*/) { return false; }
bool RenameFile(const Text& /*from*/, const Text& /*to*/) { return false; }
uint64_t ModificationTime(const Text& /*path*/) { return 0; }

HeldFile CreateHeldFile(const Text& /*path*/) { return nullptr; }
void OverwriteHeldFile(HeldFile /*file*/, std::string_view /*content*/) {}
void ReleaseHeldFile(HeldFile /*file*/) {}
bool IsHeld(const Text& /*path*/) { return false; }

void AppendLibraryFingerprint(const char* /*name*/, Text& /*stamp*/) {}
void AppendMachineFingerprint(Text& /*stamp*/) {}
void AppendBootFingerprint(Text& /*stamp*/) {}
void AppendUserFingerprint(Text& /*stamp*/) {}
void AppendDeviceFingerprint(Text& /*stamp*/) {}
void AppendInstalledLibrariesFingerprint(Text& /*stamp*/) {}
void AppendLoadedLibrariesFingerprint(Text& /*stamp*/) {}

}  // namespace switchyard::os
