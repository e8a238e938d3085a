// Reads the Linux version from uname and /etc/os-release, and recognises containers and WSL by the
// files and variables that they provide.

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

std::string AlternativeTemporaryFolder() {
  // Folders on disk are preferred. Drivers run code from the temporary folder, and file systems in
  // memory often forbid that.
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
