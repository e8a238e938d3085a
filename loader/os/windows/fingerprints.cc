#include "loader/os/fingerprints.h"

#include "loader/os/process.h"
#include "loader/os/windows/file_attributes.h"

namespace switchyard::os {

void AppendLibraryFingerprint(const char* name, Text& stamp) {
  const Wide wide_name(name);
  const Text found = ReadGrowing([&](wchar_t* units, DWORD size) {
    return SearchPathW(nullptr, wide_name.c_str(), L".dll", size, units, nullptr);
  });
  const WIN32_FILE_ATTRIBUTE_DATA file = AttributesOf(found.empty() ? name : found.view());
  stamp.AppendFormat("{} {};", {file.nFileSizeLow, TicksOf(file.ftLastWriteTime)});
}

// Windows sets this variable along with the one that names the loader's folder.
void AppendMachineFingerprint(Text& stamp) {
  Text name;
  ReadVariable("COMPUTERNAME", name);
  stamp.Append(name);
}

// The time of the boot, to about a minute, since the two clocks drift.
void AppendBootFingerprint(Text& stamp) {
  constexpr uint64_t kTicksInMillisecond = 10'000;
  FILETIME now = {};
  GetSystemTimeAsFileTime(&now);
  stamp.AppendFormat("{};", {(TicksOf(now) - GetTickCount64() * kTicksInMillisecond) >> 29});
}

// The loader's files are in the user's own profile. A remote session may have other adapters.
void AppendUserFingerprint(Text& stamp) {
  DWORD session = 0;
  ProcessIdToSessionId(GetCurrentProcessId(), &session);
  stamp.AppendFormat("{};", {session});
}

// There are no nodes. Each adapter shows among the drivers that discovery finds.
void AppendDeviceFingerprint(Text& /*stamp*/) {}

// Windows has no such index.
void AppendInstalledLibrariesFingerprint(Text& /*stamp*/) {}

// Listing them would take a snapshot of the process, which is too slow for every start.
void AppendLoadedLibrariesFingerprint(Text& /*stamp*/) {}

}  // namespace switchyard::os
