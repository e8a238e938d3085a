// Finds why a driver fails by testing it again with one change at a time: another temporary folder,
// a variable from the table of known drivers, or an extra folder on the library search path.

#include "tools/cldoctor/advice/experiments.h"

#include "tools/cldoctor/diagnosis/loaded_libraries.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

bool WorksWith(const Advisor& advisor, const Entry& driver, Kernels kernels,
               const VariableChanges& variables) {
  Entry copy = driver;
  const Attempt attempt = {.drivers = {&copy}, .variables = variables};
  Observation seen = advisor.prober.Try(attempt);
  if (kernels == Kernels::kRun) advisor.prober.CheckKernels(WithNoKernelCaches(attempt), seen);
  return seen.Devices() != 0 && seen.UsableDevices() == seen.Devices();
}

bool IsFixedBy(const Advisor& advisor, const DriverFailure& failure, const VariableChange& change) {
  return WorksWith(advisor, failure.driver, failure.kernels, {change});
}

Strings MissingInTestRun(const Advisor& advisor, const Entry& driver, Kernels kernels) {
  const ScratchFolder folder;
  WorksWith(advisor, driver, kernels, VariablesToLogLibraries(folder));
  return FindMissingLibraries(folder);
}

}  // namespace

bool AddUnwritableTemporaryFolder(Advisor& advisor, const DriverFailure& failure) {
  const std::string folder = UnwritableTemporaryFolder();
  const std::string spare = folder.empty() ? "" : AlternativeTemporaryFolder();
  if (spare.empty() || !IsFixedBy(advisor, failure, {"TMPDIR", spare})) return false;
  advisor.Add(
      {"temporary_folder_unwritable",
       fmt::format("{}: it needs temporary files, and cannot write in {}.", failure.start, folder),
       "Give a systemd service PrivateTmp=yes, or a container --tmpfs /tmp:exec. The driver also "
       "works with another folder in TMPDIR:",
       SetVariableTo("TMPDIR", spare), failure.words});
  return true;
}

bool AddVariableThatHelps(Advisor& advisor, const DriverFailure& failure) {
  const KnownDriver* known = Recognise(failure.driver);
  if (known == nullptr) return false;
  for (const KnownDriver::Remedy& remedy : known->remedies) {
    if (VariableIfSet(remedy.name) == remedy.value ||
        !IsFixedBy(advisor, failure, {remedy.name, remedy.value})) {
      continue;
    }
    advisor.Add(
        {failure.kernels == Kernels::kRun ? "kernel_failed" : "device_not_enabled",
         fmt::format("{}: {}.", failure.start, remedy.reason),
         "The driver works with this variable set:", SetVariableTo(remedy.name, remedy.value),
         failure.words, SetVariableAtLogin(remedy.name, remedy.value)});
    return true;
  }
  return false;
}

Strings MissingLibrariesOf(const Advisor& advisor, const DriverFailure& failure) {
  // The dynamic linker's log needs a folder.
  if (AlternativeTemporaryFolder().empty()) return {};
  Strings missing = MissingInTestRun(advisor, failure.driver, failure.kernels);
  // Drivers also look for optional libraries, mostly during start-up. If running a kernel misses
  // further libraries, report only those.
  if (failure.kernels == Kernels::kRun && !missing.empty()) {
    const Strings at_start = MissingInTestRun(advisor, failure.driver, Kernels::kSkip);
    const auto is_early = [&](const std::string& name) { return Contains(at_start, name); };
    if (!std::ranges::all_of(missing, is_early)) std::erase_if(missing, is_early);
  }
  constexpr size_t kMostNames = 5;
  if (missing.size() > kMostNames) missing.erase(missing.begin(), missing.end() - kMostNames);
  return missing;
}

bool AddLibraryOffSearchPath(Advisor& advisor, const DriverFailure& failure,
                             const Strings& missing) {
  for (const std::string& name : missing) {
    for (const std::string& path : FindLibraryNear(failure.driver, NameOfFile(name))) {
      if (!IsFixedBy(advisor, failure, advisor.SearchPathWith(FolderOf(path)))) continue;
      Problem problem = {
          .cause = "missing_dependency",
          .summary = fmt::format("{}: it does not find {}.", failure.start, name),
          .fix = fmt::format("That library is in {}, which is not on the library search path.",
                             FolderOf(path)),
          .quote = failure.words};
      FixByAddingFolder(advisor, FolderOf(path), problem);
      advisor.Add(std::move(problem));
      return true;
    }
  }
  return false;
}

std::string AdviceOnMissing(const Strings& missing, const KnownDriver* known) {
  std::string advice = fmt::format(
      "The driver looked for {}, and found no such library. Install the library, or add its folder "
      "to {}.",
      Join(missing, ", "), kSearchPathVariable);
  if (IsInContainer() && known != nullptr && !known->in_container.empty())
    advice += " " + known->in_container;
  return advice;
}

std::string UnknownCause(const KnownDriver* known) {
  if (known == nullptr || known->debug_variables.empty())
    return "The cause is unknown. The driver's own manual may name a variable that makes it log.";
  return fmt::format("The cause is unknown. With {}, the driver prints more detail.",
                     known->debug_variables);
}

}  // namespace switchyard::doctor
