// Gives advice for a program that gets a loader other than Switchyard, such as one that is bundled
// with the program. The advice makes the program use Switchyard and keep its drivers.

#include <set>

#include "loader/discovery/manifest.h"
#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

// A preloaded Switchyard replaces the loader only if the program is linked to the loader, or opens
// it by Switchyard's own file name. Returns true if the program opens any other name.
bool OpensAnotherName(const LoaderRequest& request) {
  return request.is_at_run_time && request.name != kConventions.loader_file;
}

// Returns the vendors folders and libraries of the drivers that only the program's loader finds,
// as in a conda environment.
Strings PlacesOfItsOwnDrivers(const Diagnosis& diagnosis, const LoaderUse& use) {
  const std::string vendors = JoinPath(FolderOf(FolderOf(use.loader.path)), "etc/OpenCL/vendors");
  const bool is_searched =
      std::ranges::count(diagnosis.drivers.places, vendors, &SearchedPlace::name) != 0;
  Strings places;
  Strings named;
  for (const std::string& manifest : is_searched ? Strings{} : Glob(vendors + "/*.icd")) {
    AddOnce(places, vendors);
    if (Text library; ReadManifest(Text(manifest), library).ok())
      named.push_back(ToString(library));
  }
  for (const Entry& driver : diagnosis.AllDrivers()) named.push_back(driver.library);
  for (const OpenedLibrary& library : use.opened) {
    if (library.loaded && !Contains(named, library.name)) AddOnce(places, library.path);
  }
  return places;
}

// Whether a program that opens `name` under these variables gets Switchyard.
bool LeadsToSwitchyard(const Prober& prober, const std::string& name,
                       const VariableChanges& variables) {
  const ScopedVariables scope(variables);
  return prober.Identify(name).IsSwitchyard();
}

VariableChange FirstOnSearchPath(const Advisor& advisor, const std::string& folder) {
  Strings folders = {folder};
  for (const std::string& other : advisor.search_path) AddOnce(folders, other);
  return {kSearchPathVariable, JoinList(folders)};
}

// For a program that opens `name` through the library search path, returns a command that makes the
// name lead to Switchyard. The command creates a link with that name if one is needed.
std::optional<Command> ProvideLoaderByName(const Advisor& advisor, const std::string& name,
                                           VariableChanges changes) {
  const Prober& prober = advisor.prober;
  changes.push_back(FirstOnSearchPath(advisor, FolderOf(prober.own_loader())));
  if (LeadsToSwitchyard(prober, name, changes)) return SetVariables(changes);

  const ScratchFolder test_folder;
  changes.back() = FirstOnSearchPath(advisor, test_folder.path());
  const std::string home = VariableOrEmpty(kConventions.home_variable);
  if (home.empty() || !MakeLink(prober.own_loader(), JoinPath(test_folder.path(), name)) ||
      !LeadsToSwitchyard(prober, name, changes)) {
    return std::nullopt;
  }
  const std::string folder = JoinPath(home, ".local/lib/switchyard");
  changes.back() = FirstOnSearchPath(advisor, folder);
  return InSequence({Run({"mkdir", "-p", folder}),
                     Run({"ln", "-sf", prober.own_loader(), JoinPath(folder, name)}),
                     SetVariables(changes)});
}

std::optional<Command> ReplaceFile(const Advisor& advisor, const std::string& file,
                                   const VariableChanges& changes) {
  std::vector<std::optional<Command>> steps = {
      Run({"ln", "-s", "--backup", "--suffix=.original", advisor.prober.own_loader(), file},
          CanWrite(FolderOf(file)) ? Needs::kNothing : Needs::kRoot)};
  if (!changes.empty()) steps.push_back(SetVariables(changes));
  return InSequence(steps);
}

// Returns whether Switchyard, with `change` applied, has every device that the program's loader
// has.
bool KeepsItsDevices(const Advisor& advisor, const Observation& before,
                     const VariableChange& change) {
  const ScopedVariables scope({change});
  const Observation after = advisor.prober.TryAsProgram(
      {.path = advisor.prober.own_loader(), .name = "Switchyard"},
      before.start_milliseconds + advisor.diagnosis.together.start_milliseconds);
  const auto names = [](const Observation& seen) {
    std::set<std::string> all;
    for (const Platform& platform : seen.platforms) {
      for (const Device& device : platform.devices) all.insert(device.name);
    }
    return all;
  };
  return after.survival.ok() && std::ranges::includes(names(after), names(before));
}

// Returns the change that lets Switchyard find the drivers of the program's loader. Returns an
// empty list if that loader finds no driver that Switchyard would miss.
VariableChanges KeepItsDrivers(const Advisor& advisor, const ProgramRun& run) {
  const Strings places = PlacesOfItsOwnDrivers(advisor.diagnosis, run.use);
  if (places.empty()) return {};
  const VariableChange beside = {NameOf(Setting::kAddVendors), advisor.AddedVendorsWith(places)};
  // Two builds of one driver may not work in one process, so the program's drivers may have to
  // replace the system's drivers.
  const VariableChange instead = {NameOf(Setting::kVendors), JoinList(places)};
  const Observation before = run.in_plain_program.value_or(Observation());
  if (KeepsItsDevices(advisor, before, beside) || !KeepsItsDevices(advisor, before, instead))
    return {beside};
  return {instead};
}

void FixByReplacing(Advisor& advisor, const ProgramRun& run, Problem& problem) {
  VariableChanges changes = KeepItsDrivers(advisor, run);
  const char* keeps =
      changes.empty() ? "" : ", and keep the drivers that only the other loader finds";
  const LoaderRequest& request = run.use.request;
  if (!OpensAnotherName(request)) {
    AddOnce(advisor.preloaded, advisor.prober.own_loader());
    changes.push_back({"LD_PRELOAD", JoinList(advisor.preloaded)});
    problem.fix += fmt::format("Preload Switchyard{}:", keeps);
    problem.command = SetVariables(changes);
    return;
  }
  problem.fix +=
      fmt::format("The program opens {} itself, so LD_PRELOAD does nothing. ", request.name);
  if (request.obeys_search_path)
    problem.command = ProvideLoaderByName(advisor, request.name, changes);
  if (problem.command) {
    problem.fix += fmt::format("Let the program find Switchyard by that name{}:", keeps);
    return;
  }
  problem.fix += fmt::format("Put a link to Switchyard in that file's place{}:", keeps);
  problem.command = ReplaceFile(advisor, request.found, changes);
}

}  // namespace

void AddProgramsOwnLoader(Advisor& advisor, const ProgramRun& run) {
  const LoaderUse& use = run.use;
  // AddOtherLoader already covers the loader that every program gets by the usual file name.
  if (use.loader.path.empty() || use.loader_is_built_in || use.loader.IsSwitchyard() ||
      (use.loader.path == advisor.diagnosis.loader.path && !OpensAnotherName(use.request))) {
    return;
  }
  Problem problem = {
      "program_has_own_loader",
      fmt::format("{} gets another loader, {}: {}.", run.name(), use.loader.path, use.reason),
      "That loader may see other drivers, and ignores Switchyard's filters. "};
  if (kConventions.can_preload_libraries) {
    FixByReplacing(advisor, run, problem);
  } else {
    problem.fix += "Put Switchyard's OpenCL.dll in its place.";
  }
  advisor.Add(std::move(problem));
}

}  // namespace switchyard::doctor
