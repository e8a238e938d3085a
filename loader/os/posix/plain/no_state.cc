// Provides stubs for state files and fingerprints on POSIX systems other than Linux. POSIX cannot
// tell when the machine has rebooted or its devices have changed, so no saved file could be
// trusted. The loader therefore has no folder for its files, and starts every driver at once.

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

void AppendLibraryFingerprint(const char* /*name*/, Text& /*fingerprint*/) {}
void AppendMachineFingerprint(Text& /*fingerprint*/) {}
void AppendBootFingerprint(Text& /*fingerprint*/) {}
void AppendUserFingerprint(Text& /*fingerprint*/) {}
void AppendDeviceFingerprint(Text& /*fingerprint*/) {}
void AppendInstalledLibrariesFingerprint(Text& /*fingerprint*/) {}
void AppendLoadedLibrariesFingerprint(Text& /*fingerprint*/) {}

}  // namespace switchyard::os
