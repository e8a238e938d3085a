#include <sys/utsname.h>
#include <unistd.h>

#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

bool IsWritableFolder(const std::string& path) {
  return os::IsAbsolute(path) && access((path + "/").c_str(), W_OK | X_OK) == 0;
}

}  // namespace

SystemVersion ReadSystemVersion() {
  utsname names = {};
  uname(&names);
  SystemVersion version = {names.sysname, fmt::format("{} {}", names.sysname, names.release)};
  for (const std::string& line : Split(ReadStart("/etc/os-release"), '\n')) {
    std::string_view value = line;
    if (TakeUntil(value, '=') != "PRETTY_NAME") continue;
    version.system = value;
    std::erase(version.system, '"');
  }
  return version;
}

bool IsInContainer() {
  return Exists("/.dockerenv") || Exists("/run/.containerenv") || Exists("/.singularity.d") ||
         Exists("/.flatpak-info") || VariableIfSet("container") ||
         VariableIfSet("KUBERNETES_SERVICE_HOST");
}

bool IsUnderWsl() { return Exists("/dev/dxg"); }

std::string UnwritableTemporaryFolder() {
  const std::string given = VariableOrEmpty("TMPDIR");
  const std::string folder = given.empty() ? "/tmp" : RealPath(given);
  return IsWritableFolder(folder) ? "" : folder;
}

std::string SpareTemporaryFolder() {
  // Drivers run code from there, which the folders in memory often forbid.
  for (const std::string& folder :
       Strings{"/tmp", "/var/tmp", VariableOrEmpty("CACHE_DIRECTORY"),
               VariableOrEmpty("STATE_DIRECTORY"), VariableOrEmpty("HOME") + "/.cache",
               VariableOrEmpty("RUNTIME_DIRECTORY"), VariableOrEmpty("XDG_RUNTIME_DIR"),
               VariableOrEmpty("HOME"), "/dev/shm"}) {
    if (IsWritableFolder(folder)) return folder;
  }
  return {};
}

}  // namespace switchyard::doctor
