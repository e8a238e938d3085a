// Builds the list of problems by running each kind of check in order of seriousness, and implements
// the Advisor that those checks share.

#include "tools/cldoctor/advice/experiments.h"

namespace switchyard::doctor {
namespace {

bool LosesItsDevices(const Diagnosis& diagnosis, const Entry& driver) {
  return std::ranges::any_of(diagnosis.conflicts,
                             [&](const Conflict& conflict) { return conflict.second == &driver; });
}

void AddEntry(Advisor& advisor, const Entry& entry) {
  const Result& result = entry.result;
  if (LosesItsDevices(advisor.diagnosis, entry)) return;
  if (result.status == LoadStatus::kCrashed) {
    AddShadowedLibrary(advisor, entry);
  } else if (result.cause == Cause::kPastLimit) {
    advisor.Add({"past_limit", "Some drivers or layers are not used: " + result.detail,
                 "Remove those that you do not need, or hide them with a filter."});
  } else if (result.status == LoadStatus::kNoPlatforms ||
             (result.ok() && !advisor.IsLayer(entry) && entry.alone.Devices() == 0)) {
    AddDriverWithoutDevice(advisor, entry);
  } else if (advisor.diagnosis.IsForOtherArchitecture(entry)) {
    advisor.Add({.cause = "wrong_architecture",
                 .summary = entry.name +
                            " is the same driver's build for programs of another architecture.",
                 .fix = "Nothing needs doing.",
                 .is_note = true});
  } else if (result.IsFault() && !result.IsFatal()) {
    AddLoadFailure(advisor, entry);
  }
}

}  // namespace

void Advisor::Add(Problem problem) {
  const auto is_same = [&](const Problem& other) { return other.summary == problem.summary; };
  if (std::ranges::none_of(problems, is_same)) problems.push_back(std::move(problem));
}

bool Advisor::IsLayer(const Entry& entry) const {
  const auto is_this = [&](const Entry& layer) { return &layer == &entry; };
  return std::ranges::any_of(diagnosis.layers.entries, is_this);
}

std::string Advisor::AddedVendorsWith(const Strings& places) const {
  Strings added = Split(diagnosis.settings.Get(Setting::kAddVendors), os::kListSeparator);
  for (const std::string& place : places) AddOnce(added, place);
  return JoinList(added);
}

VariableChange Advisor::SearchPathWith(const std::string& folder) const {
  Strings folders = search_path;
  folders.push_back(folder);
  return {kSearchPathVariable, JoinList(folders)};
}

Observation Advisor::TryWith(const Entry& entry, const VariableChanges& variables) const {
  Entry copy = entry;
  Attempt attempt = {.variables = variables};
  (IsLayer(entry) ? attempt.layers : attempt.drivers).push_back(&copy);
  return prober.Try(attempt);
}

bool Advisor::LoadsWith(const Entry& entry, const VariableChanges& variables) const {
  return Loads(TryWith(entry, variables));
}

bool Loads(const Observation& seen) {
  return seen.survival.ok() && seen.results[0].status != LoadStatus::kLoadFailed;
}

bool Starts(const Observation& seen) {
  return seen.survival.ok() &&
         (seen.results[0].ok() || seen.results[0].status == LoadStatus::kNoPlatforms);
}

std::vector<Problem> FindProblems(const Diagnosis& diagnosis, const Prober& prober) {
  Advisor advisor = {
      .diagnosis = diagnosis,
      .prober = prober,
      .scope = {.program = SectionInForce(diagnosis.settings)},
      .disabled_drivers = std::string(Trim(VariableOrEmpty(NameOf(Setting::kDriversDisable)))),
      .disabled_layers = std::string(Trim(VariableOrEmpty(NameOf(Setting::kLayersDisable)))),
      .search_path = SearchPath(),
      .preloaded = Split(VariableOrEmpty("LD_PRELOAD"), ':')};
  // Another loader ignores Switchyard's filters, so no filter can fix its failure. Replacing that
  // loader is therefore reported early if it fails, and late otherwise.
  const bool other_loader_fails = diagnosis.OtherLoaderFails();
  if (diagnosis.program) AddProgram(advisor, *diagnosis.program);
  for (const Entry& driver : diagnosis.drivers.entries) {
    if (driver.result.status == LoadStatus::kCrashed)
      AddUnwritableTemporaryFolder(advisor,
                                   {driver, driver.name + " crashes", driver.alone.last_output});
  }
  AddFatalEntries(advisor);
  if (other_loader_fails) AddOtherLoader(advisor);
  AddChoiceThatHidesAll(advisor);
  AddLayersThatHideDevices(advisor);
  AddConflicts(advisor);
  AddSkippedByGuard(advisor);
  AddUnusableDevices(advisor);
  for (const Entry& driver : diagnosis.drivers.entries) AddEntry(advisor, driver);
  AddBadPlaces(advisor, diagnosis.drivers, ".icd");
  AddSettings(advisor);
  AddMissingDrivers(advisor);
  for (const Entry& layer : diagnosis.layers.entries) AddEntry(advisor, layer);
  AddBadPlaces(advisor, diagnosis.layers, ".lay");
  if (!other_loader_fails) AddOtherLoader(advisor);
  if (diagnosis.program) AddProgramExit(advisor, *diagnosis.program);
  return std::move(advisor.problems);
}

}  // namespace switchyard::doctor
