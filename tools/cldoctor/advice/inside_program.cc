// Explains why the loader in the user's program found fewer drivers or devices than cldoctor does.
// It compares cldoctor's own results with the start-up report that the program's loader wrote.

#include <set>

#include "loader/settings/patterns.h"
#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

const Entry* FindByLibrary(const std::vector<Entry>& entries, const Entry& wanted) {
  for (const Entry& entry : entries) {
    if (entry.library == wanted.library && entry.result.status != LoadStatus::kDuplicate &&
        (!entry.library.empty() || entry.source == wanted.source)) {
      return &entry;
    }
  }
  return nullptr;
}

// Returns the changes that turn cldoctor's environment into the program's. The loader's settings
// are excluded, because they are compared separately.
VariableChanges DifferencesTo(const Variables& theirs) {
  const Variables ours = OwnVariables();
  VariableChanges changes;
  for (const auto& [name, value] : theirs) {
    if (!ours.contains(name) || ours.at(name) != value) changes.push_back({name, value});
  }
  for (const auto& [name, value] : ours) {
    if (!theirs.contains(name)) changes.push_back({name, std::nullopt});
  }
  std::erase_if(changes, [](const VariableChange& change) {
    return FindSetting(change.name) != nullptr || change.name.starts_with("LD_DEBUG");
  });
  return changes;
}

// Bisects `changes` to find a small subset that still leaves the driver with no device. Returns an
// empty list if the driver has a device even with all the changes.
VariableChanges FindHarmfulChanges(const Advisor& advisor, const Entry& driver,
                                   VariableChanges changes) {
  const auto harms = [&](const VariableChanges& some) {
    try {
      return !some.empty() && advisor.TryWith(driver, some).Devices() == 0;
    } catch (const OwnFailure&) {
      // The program's variables may keep the probe itself from starting, which proves nothing.
      return false;
    }
  };
  if (!harms(changes)) return {};
  while (changes.size() > 1) {
    const auto middle = changes.begin() + std::ssize(changes) / 2;
    VariableChanges half(changes.begin(), middle);
    if (!harms(half)) {
      half.assign(middle, changes.end());
      if (!harms(half)) break;
    }
    changes = half;
  }
  return changes;
}

// Compares one start-up report with the diagnosis. In this class, `here` is cldoctor's own entry
// for a library that the start-up report names.
class Comparison {
 public:
  Comparison(Advisor& advisor, const StartupReport& startup_report)
      : advisor_(advisor),
        diagnosis_(advisor.diagnosis),
        startup_report_(startup_report),
        program_(NameOfFile(startup_report.program)) {}

  void Run() {
    if (!startup_report_.is_complete) return AddUnfinishedStart();
    const size_t before = advisor_.problems.size();
    for (const Entry& driver : startup_report_.drivers) AddFault(driver, diagnosis_.drivers);
    for (const Entry& layer : startup_report_.layers) AddFault(layer, diagnosis_.layers);
    const bool is_explained = startup_report_.devices.empty() && AddSettingsThatHide();
    for (size_t index = 0; index < startup_report_.drivers.size(); ++index) AddLostDevices(index);
    if (!is_explained) AddUnfoundDrivers();
    if (!startup_report_.devices.empty() || !advisor_.HasUsableDevice()) return;
    AddLayersThatHide();
    if (advisor_.problems.size() != before) return;
    advisor_.Add({"fails_in_program", program_ + " has no device, though other programs have.",
                  "The cause is unknown. With OCL_ICD_LOG=debug, its loader logs each step."});
  }

 private:
  // A launcher may give a program only some of the devices on purpose, so a lost device is only a
  // note as long as the program has another device.
  void AddLoss(Problem problem) {
    problem.is_note = !startup_report_.devices.empty();
    advisor_.Add(std::move(problem));
  }

  // The program's loader may find drivers that cldoctor's does not, as in a conda environment.
  bool AddUntestedDrivers() {
    Strings untested;
    for (const Entry& driver : startup_report_.drivers) {
      if (driver.result.status == LoadStatus::kUntried &&
          FindByLibrary(diagnosis_.drivers.entries, driver) == nullptr) {
        untested.push_back(driver.from_manifest ? driver.source : driver.library);
      }
    }
    if (untested.empty()) return false;
    advisor_.Add(
        {"fails_in_program", program_ + " ended while its loader was starting drivers.",
         fmt::format("That loader also finds {}, which cldoctor has not tested. To test "
                     "all the drivers together, run cldoctor again after this command:",
                     Join(untested, ", ")),
         SetVariableTo(NameOf(Setting::kAddVendors), advisor_.AddedVendorsWith(untested))});
    return true;
  }

  void AddUnfinishedStart() {
    if (diagnosis_.HasFatalEntry() || AddUntestedDrivers()) return;
    advisor_.Add({"fails_in_program",
                  program_ + " ended while its loader was starting drivers that work elsewhere.",
                  "With OCL_ICD_LOG=info, the last line names the driver. OCL_ICD_GUARD=always "
                  "tests each driver in a helper process first."});
  }

  void AddFault(const Entry& entry, const Found& own) {
    const Result& result = entry.result;
    if (!result.IsFault() || result.status == LoadStatus::kNoPlatforms ||
        result.status == LoadStatus::kSkippedByGuard) {
      return;
    }
    const Entry* here = FindByLibrary(own.entries, entry);
    if (here == nullptr) return AddLoadFailure(advisor_, entry);
    if (!here->result.ok() || Contains(advisor_.explained_in_program, entry.library) ||
        (!advisor_.IsLayer(*here) && AddHarmfulVariables(*here))) {
      return;
    }
    const bool is_absent = result.cause == Cause::kNotFound;
    advisor_.Add(
        {.cause = "fails_in_program",
         .summary = fmt::format("{} works in other programs, but does not load in {}.", here->name,
                                program_),
         .fix = is_absent ? "If it runs in a container or a sandbox, make that library "
                            "visible there."
                          : "Compare the program's own libraries with the system's.",
         .quote = {result.detail},
         .is_note = result.cause == Cause::kWrongArchitecture && !startup_report_.devices.empty()});
  }

  // Returns whether cldoctor has the same setting in force. If so, the advice for the whole machine
  // already covers that setting.
  bool IsAlsoSetHere(const SettingInProgram& theirs) const {
    return std::ranges::any_of(diagnosis_.settings.assignments(), [&](const Assignment& ours) {
      return ours.state == Assignment::State::kInForce && NameOf(ours.setting) == theirs.name &&
             ours.value.view() == theirs.value;
    });
  }

  bool Hides(const SettingInProgram& setting) const {
    const SettingRow* row = FindSetting(setting.name);
    if (row == nullptr || !HasItems(setting.value, ',')) return false;
    const auto any_driver = [&](auto test) {
      return std::ranges::any_of(startup_report_.drivers, test);
    };
    switch (row->setting) {
      case Setting::kDriversSelect:
        return any_driver([&](const Entry& driver) { return !driver.Matches(setting.value); });
      case Setting::kDriversDisable:
        return any_driver([&](const Entry& driver) { return driver.Matches(setting.value); });
      case Setting::kVendors:
      case Setting::kVendorPath:
        return !UnfoundDrivers().empty();
      case Setting::kDevices:
        return !startup_report_.offered.empty() && startup_report_.chosen_platforms == 0;
      default:
        return false;
    }
  }

  bool AddSettingsThatHide() {
    bool has_any = false;
    for (const SettingInProgram& setting : startup_report_.settings) {
      if (IsAlsoSetHere(setting) || !Hides(setting)) continue;
      has_any = true;
      Problem problem = {
          setting.name == NameOf(Setting::kDevices) ? "no_device_chosen" : "drivers_hidden",
          fmt::format("{} has {}={}, from {}, which leaves it no device.", program_, setting.name,
                      setting.value,
                      setting.file.empty() ? "its launcher or itself"
                                           : fmt::format("{}:{}", setting.file, setting.line)),
          "Correct that value, or remove it."};
      if (!setting.file.empty()) problem.command = CommentOut(setting.file, setting.line);
      if (problem.command) problem.fix += " This makes that line a comment:";
      advisor_.Add(std::move(problem));
    }
    return has_any;
  }

  bool AddHarmfulVariables(const Entry& driver) {
    if (driver.alone.Devices() == 0) return false;
    const VariableChanges harmful =
        FindHarmfulChanges(advisor_, driver, DifferencesTo(startup_report_.variables));
    // Show a value only if a single variable is the cause. If several remain, some of them may be
    // harmless, and their values may be secret.
    const bool shows_values = harmful.size() == 1;
    Strings words;
    for (const auto& [name, value] : harmful) {
      words.push_back(!value         ? "no " + name
                      : shows_values ? fmt::format("{}='{}'", name, *value)
                                     : "another " + name);
    }
    if (words.empty()) return false;
    AddLoss({"device_hidden",
             fmt::format("{} finds no device in {}, which has {}.", driver.name, program_,
                         Join(words, ", ")),
             "The same change hides the driver's devices in cldoctor's test. The program or its "
             "launcher makes that change, so undo it there."});
    return true;
  }

  void AddLostDevices(size_t index) {
    const Entry& driver = startup_report_.drivers[index];
    const Entry* here = FindByLibrary(diagnosis_.drivers.entries, driver);
    const bool has_started = driver.result.ok() || driver.result.status == LoadStatus::kNoPlatforms;
    if (!has_started || startup_report_.offered.contains(index)) return;
    if (here == nullptr) {
      return AddLoss({"no_device", fmt::format("In {}, {} finds no device.", program_, driver.name),
                      UnknownCause(Recognise(driver))});
    }
    if (here->alone.Devices() == 0 || AddHarmfulVariables(*here)) return;
    const KnownDriver* known = Recognise(*here);
    const bool has_nodes =
        kConventions.has_unix_folders && known != nullptr && !known->nodes.empty();
    AddLoss(
        {"fails_in_program",
         fmt::format("{} has a device in other programs, but none in {}.", here->name, program_),
         fmt::format(
             "The program's variables are not the cause. If it runs in a container or a sandbox, "
             "pass {} to it.",
             has_nodes ? Join(known->nodes, " and ") : "the device")});
  }

  // Returns the drivers that have a device in cldoctor's test, but that the program's loader did
  // not find.
  std::vector<const Entry*> UnfoundDrivers() const {
    std::vector<const Entry*> unfound;
    for (const Entry& driver : diagnosis_.drivers.entries) {
      if (driver.result.ok() && driver.alone.Devices() != 0 &&
          FindByLibrary(startup_report_.drivers, driver) == nullptr) {
        unfound.push_back(&driver);
      }
    }
    return unfound;
  }

  std::string WhyUnfound(const Entry& driver) const {
    const std::string source = driver.from_manifest ? FolderOf(driver.source) : driver.source;
    for (const SearchedPlace& place : startup_report_.places) {
      if (place.name != source) continue;
      return fmt::format("{} {}", source,
                         place.state == PlaceState::kFound
                             ? "holds other files"
                             : fmt::format("is {}", NameOf(place.state)));
    }
    return source + " is not searched";
  }

  void AddUnfoundDrivers() {
    Strings names;
    Strings reasons;
    Strings libraries;
    for (const Entry* driver : UnfoundDrivers()) {
      names.push_back(driver->name);
      AddOnce(reasons, WhyUnfound(*driver));
      libraries.push_back(driver->library);
    }
    if (names.empty()) return;
    AddLoss({"drivers_hidden",
             fmt::format("In {}, {}, so it does not find {}.", program_, Join(reasons, " and "),
                         Join(names, ", ")),
             "Make the same files visible in the program's launcher, container or sandbox. Or, if "
             "the program can see the drivers' libraries, name them directly:",
             SetVariableTo(NameOf(Setting::kAddVendors), advisor_.AddedVendorsWith(libraries))});
  }

  void AddLayersThatHide() {
    if (startup_report_.offered.empty() || startup_report_.chosen_platforms == 0) return;
    Strings names;
    for (const Entry& layer : startup_report_.layers) {
      if (layer.result.ok()) names.push_back(layer.name);
    }
    if (names.empty()) return;
    advisor_.Add({"layer_hides_devices",
                  fmt::format("In {}, the drivers have devices, but none is left above {}.",
                              program_, Join(names, ", ")),
                  fmt::format("Correct that layer's own settings, or name it in {}.",
                              NameOf(Setting::kLayersDisable))});
  }

  Advisor& advisor_;
  const Diagnosis& diagnosis_;
  const StartupReport& startup_report_;
  const std::string program_;
};

}  // namespace

void AddStartupReports(Advisor& advisor, const std::vector<StartupReport>& startup_reports) {
  // The ranks of a job, or the workers of a pool, usually write the same start-up report. Compare
  // only the first of each group of similar reports.
  std::set<std::tuple<std::string, std::string, bool, size_t>> compared;
  for (const StartupReport& startup_report : startup_reports) {
    if (compared
            .emplace(startup_report.program, startup_report.loader, startup_report.is_complete,
                     startup_report.devices.size())
            .second) {
      Comparison(advisor, startup_report).Run();
    }
  }
}

}  // namespace switchyard::doctor
