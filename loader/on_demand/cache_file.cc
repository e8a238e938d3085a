// Names the platform cache's file after a digest of everything that could change a driver's
// answers, and protects the file's content with a checksum.

#include "loader/on_demand/cache_file.h"

#include "loader/base/log.h"
#include "loader/on_demand/environment.h"
#include "loader/os/files.h"
#include "loader/os/fingerprints.h"
#include "loader/os/process.h"
#include "loader/state/fields.h"

namespace switchyard::on_demand {
namespace {

constexpr char kFormat[] = "Switchyard platforms 2";
constexpr char kKind[] = "platforms-";

// Whether the candidate names the same driver regardless of when it is loaded, and of the working
// folder at that time.
bool CanStartLater(const Candidate& driver) {
  const bool is_bare = os::FileNameOf(driver.library).size() == driver.library.size();
  return !driver.is_fallback && (is_bare || os::IsAbsolute(driver.library));
}

// Returns a digest of everything that the cache depends on. The result is empty if some of that
// cannot be found out, or if a driver cannot be started later.
Text DigestCacheInputs(const Settings& settings, const Text& loader_path, const Search& drivers) {
  Text inputs;
  os::AppendBootFingerprint(inputs);
  // There is no boot fingerprint without /proc, and then the user and the program are unknown too.
  if (inputs.empty()) return {};
  os::AppendMachineFingerprint(inputs);
  inputs.Append(os::ProgramPath());
  os::AppendLibraryFingerprint(os::ProgramPath().c_str(), inputs);
  os::AppendLibraryFingerprint(loader_path.c_str(), inputs);
  os::AppendInstalledLibrariesFingerprint(inputs);
  os::AppendLoadedLibrariesFingerprint(inputs);
  os::AppendUserFingerprint(inputs);
  os::AppendDeviceFingerprint(inputs);
  AppendEnvironmentFingerprint(inputs);
  for (const SettingRow& row : kSettingTable) {
    // OCL_ICD_LOG is not included, so that turning the log on does not change how a program starts.
    if (row.setting != Setting::kLog) AppendFields({settings.Get(row.setting)}, inputs);
  }
  for (const Candidate& driver : drivers.candidates) {
    AppendFields({driver.source, driver.library, NameOf(driver.outcome.status)}, inputs);
    if (!driver.outcome.untried()) continue;
    if (!CanStartLater(driver)) return {};
    if (driver.from_manifest) os::AppendLibraryFingerprint(driver.source.c_str(), inputs);
    os::AppendLibraryFingerprint(driver.library.c_str(), inputs);
  }
  return AllocationHasFailed() ? Text() : DigestOf(inputs);
}

}  // namespace

void CacheFile::Locate(const Settings& settings, const Text& loader_path, const Search& drivers) {
  // A privileged process must not trust files that the user controls.
  if (!settings.privileged()) folder_ = StateFolder::OpenOrMake();
  const Text digest = folder_.usable() ? DigestCacheInputs(settings, loader_path, drivers) : Text();
  if (!digest.empty()) name_ = Format("{}{}", {kKind, digest});
  if (!usable()) Log(LogLevel::kInfo, "no cache can be kept, so every driver starts now");
}

Text CacheFile::Read() const {
  Text bytes = folder_.Read(name_);
  std::string_view content;
  if (!RemoveChecksum(kFormat, bytes, content)) return {};
  bytes.Keep(content);
  return bytes;
}

bool CacheFile::Write(const Text& content) const {
  return !AllocationHasFailed() && folder_.Write(name_, AddChecksum(kFormat, content));
}

void CacheFile::RemoveAll() {
  const StateFolder folder = StateFolder::OpenIfPresent();
  for (const Text& name : folder.List(kKind)) folder.Remove(name);
}

}  // namespace switchyard::on_demand
