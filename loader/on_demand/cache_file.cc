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

// Whether the candidate stands for the same driver however late it is loaded, and in whatever
// working folder.
bool CanStartLater(const Candidate& driver) {
  const bool is_bare = os::FileNameOf(driver.library).size() == driver.library.size();
  return !driver.is_fallback && (is_bare || os::IsAbsolute(driver.library));
}

// Empty if they cannot be known.
Text DigestCircumstances(const Settings& settings, const Text& loader_path, const Search& drivers) {
  Text facts;
  os::AppendBootFingerprint(facts);
  // Without /proc, the user and the program are not known either.
  if (facts.empty()) return {};
  os::AppendMachineFingerprint(facts);
  facts.Append(os::ProgramPath());
  os::AppendLibraryFingerprint(os::ProgramPath().c_str(), facts);
  os::AppendLibraryFingerprint(loader_path.c_str(), facts);
  os::AppendInstalledLibrariesFingerprint(facts);
  os::AppendLoadedLibrariesFingerprint(facts);
  os::AppendUserFingerprint(facts);
  os::AppendDeviceFingerprint(facts);
  AppendEnvironmentFingerprint(facts);
  for (const SettingRow& row : kSettingTable) {
    // The log must be able to show the start that a program has without it.
    if (row.setting != Setting::kLog) AppendFields({settings.Get(row.setting)}, facts);
  }
  for (const Candidate& driver : drivers.candidates) {
    AppendFields({driver.source, driver.library, NameOf(driver.outcome.status)}, facts);
    if (!driver.outcome.untried()) continue;
    if (!CanStartLater(driver)) return {};
    if (driver.from_manifest) os::AppendLibraryFingerprint(driver.source.c_str(), facts);
    os::AppendLibraryFingerprint(driver.library.c_str(), facts);
  }
  return AllocationHasFailed() ? Text() : DigestOf(facts);
}

}  // namespace

void CacheFile::Locate(const Settings& settings, const Text& loader_path, const Search& drivers) {
  // A privileged process takes nothing from the user.
  if (!settings.privileged()) folder_ = StateFolder::OpenOrMake();
  const Text digest =
      folder_.usable() ? DigestCircumstances(settings, loader_path, drivers) : Text();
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
