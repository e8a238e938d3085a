// Computes fingerprints on Windows. Those of devices, installed libraries and loaded libraries are
// empty here.

#include "loader/os/fingerprints.h"

#include "loader/os/process.h"
#include "loader/os/windows/file_attributes.h"

namespace switchyard::os {

void AppendLibraryFingerprint(const char* name, Text& fingerprint) {
  const Wide wide_name(name);
  const Text found = ReadGrowing([&](wchar_t* units, DWORD size) {
    return SearchPathW(nullptr, wide_name.c_str(), L".dll", size, units, nullptr);
  });
  const WIN32_FILE_ATTRIBUTE_DATA file = AttributesOf(found.empty() ? name : found.view());
  fingerprint.AppendFormat("{} {};", {file.nFileSizeLow, TicksOf(file.ftLastWriteTime)});
}

// Windows sets COMPUTERNAME together with LOCALAPPDATA, which names the folder for the loader's
// files.
void AppendMachineFingerprint(Text& fingerprint) {
  Text name;
  ReadVariable("COMPUTERNAME", name);
  fingerprint.Append(name);
}

// Appends the time of the boot. It is rounded to about a minute, because the system time and the
// tick count drift apart.
void AppendBootFingerprint(Text& fingerprint) {
  constexpr uint64_t kTicksInMillisecond = 10'000;
  FILETIME now = {};
  GetSystemTimeAsFileTime(&now);
  fingerprint.AppendFormat("{};", {(TicksOf(now) - GetTickCount64() * kTicksInMillisecond) >> 29});
}

// The loader's files are in the user's own profile, so the user needs no fingerprint. The session
// does, because a remote session may have other adapters.
void AppendUserFingerprint(Text& fingerprint) {
  DWORD session = 0;
  ProcessIdToSessionId(GetCurrentProcessId(), &session);
  fingerprint.AppendFormat("{};", {session});
}

// Windows has no device nodes. Each adapter already shows in the list of drivers that discovery
// finds.
void AppendDeviceFingerprint(Text& /*fingerprint*/) {}

// Windows has no index of installed libraries.
void AppendInstalledLibrariesFingerprint(Text& /*fingerprint*/) {}

// Listing the loaded libraries needs a snapshot of the process, which is too slow for every
// start-up.
void AppendLoadedLibrariesFingerprint(Text& /*fingerprint*/) {}

}  // namespace switchyard::os
