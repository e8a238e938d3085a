#include "loader/on_demand/record.h"

#include "loader/base/limits.h"
#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"
#include "loader/os/records.h"

namespace switchyard::on_demand {
namespace {

constexpr char kFormat[] = "Switchyard platforms 1";

// Drivers read variables of their own, so all count but these, which differ from run to run.
constexpr char kPassingVariables[] =
    ",_,PWD,OLDPWD,SHLVL,WINDOWID,DESKTOP_STARTUP_ID,XDG_ACTIVATION_TOKEN,"
    "GIO_LAUNCHED_DESKTOP_FILE_PID,INVOCATION_ID,JOURNAL_STREAM,SYSTEMD_EXEC_PID,OCL_ICD_LOG,"
    "OCL_TRACE_RECORDS";

void AppendVariable(std::string_view entry, void* facts) {
  // The empty name is for Windows, which keeps each drive's working folder after a leading =.
  const std::string_view name = Head(entry, entry.find('='));
  for (std::string_view rest = kPassingVariables; !rest.empty();) {
    if (TakeUntil(rest, ',') == name) return;
  }
  AppendFields({entry}, *static_cast<Text*>(facts));
}

// Empty if they cannot be known.
Text DigestCircumstances(const Settings& settings, const Text& loader_path, const Search& drivers) {
  Text facts;
  os::AppendBootStamp(facts);
  // Without /proc, the user and the program are not known either.
  if (facts.empty()) return {};
  facts.Append(os::ProgramPath());
  os::AppendLibraryStamp(os::ProgramPath().c_str(), facts);
  os::AppendLibraryStamp(loader_path.c_str(), facts);
  os::AppendProgramStamp(facts);
  os::AppendLoadedLibraries(facts);
  os::AppendUserStamp(facts);
  os::AppendDeviceStamp(facts);
  os::ListVariables(os::kAnyInitial, AppendVariable, &facts);
  for (const SettingRow& row : kSettingTable) {
    // The log must be able to show the start that a program has without it.
    if (row.setting != Setting::kLog) AppendFields({settings.Get(row.setting)}, facts);
  }
  for (const Candidate& driver : drivers.candidates) {
    AppendFields({driver.source, driver.library, NameOf(driver.outcome.verdict)}, facts);
    if (!driver.outcome.untried()) continue;
    // It would be loaded later, perhaps from another working folder.
    const bool is_bare = os::FileNameOf(driver.library).size() == driver.library.size();
    if (!is_bare && !os::IsAbsolute(driver.library)) return {};
    if (driver.from_manifest) os::AppendLibraryStamp(driver.source.c_str(), facts);
    os::AppendLibraryStamp(driver.library.c_str(), facts);
  }
  return AllocationHasFailed() ? Text() : DigestOf(facts);
}

// A missing file is among the circumstances. A failure with no known cause may be passing.
bool MayBePassing(const Candidate& driver) {
  return driver.outcome.verdict == Verdict::kLoadFailed && driver.outcome.cause == Cause::kOther;
}

}  // namespace

void Record::Locate(const Settings& settings, const Text& loader_path, const Search& drivers) {
  Text folder = os::RuntimeFolder();
  // A record names libraries, so a privileged process must not take one from the user.
  if (!settings.privileged() && os::MakeOwnFolder(folder, os::Parents::kMustExist)) {
    store_ = {std::move(folder), kKind};
    key_ = DigestCircumstances(settings, loader_path, drivers);
  }
  if (!usable()) Log(LogLevel::kInfo, "no record can be kept, so every driver starts now");
}

Text Record::Read() const { return store_.Read(key_, kFormat); }

void Record::Write(const Text& content, const Search& drivers) const {
  for (const Candidate& driver : drivers.candidates) {
    if (!MayBePassing(driver)) continue;
    return Log(LogLevel::kInfo, "no record is made, since {} may load next time", {driver.library});
  }
  // Most of them will never match again, and nothing tells which. Those in use are soon back.
  if (store_.Keys().size() >= kMaxRecords) RemoveAll();
  const bool is_written = !AllocationHasFailed() && store_.Write(key_, kFormat, content);
  Log(LogLevel::kInfo, "{} {}",
      {is_written ? "recorded the platforms in" : "did not write", path()});
}

void Record::RemoveAll() {
  const RecordStore store(os::RuntimeFolder(), kKind);
  for (const Text& key : store.Keys()) store.Remove(key);
}

}  // namespace switchyard::on_demand
