// Gives advice for settings that do not do what the user meant: invalid values, misspelt names,
// unreadable settings files, and filters that match nothing or that hide drivers.

#include "loader/os/process.h"
#include "loader/settings/patterns.h"
#include "loader/settings/process_rank.h"
#include "loader/settings/values.h"
#include "loader/state/state_folder.h"
#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

// Returns the setting's name, followed by its origin if it comes from a file.
std::string NameWithOrigin(const Assignment& assignment) {
  std::string name = NameOf(assignment.setting);
  if (assignment.origin.source == Source::kEnvironment) return name;
  return fmt::format("{} ({})", name, Describe(assignment.origin));
}

// Returns `problem` with the commands that remove these assignments.
Problem WithRemovalCommands(const std::vector<const Assignment*>& assignments, Problem problem) {
  Strings variables;
  for (const Assignment* assignment : assignments) {
    if (assignment->origin.source == Source::kEnvironment) {
      variables.emplace_back(NameOf(assignment->setting));
    } else if (!problem.lasting) {
      problem.lasting = Remove(*assignment);
    }
  }
  if (variables.empty()) return problem;
  // Variables override files, so editing a file has no effect until the variables are unset.
  problem.lasting.reset();
  problem.command = UnsetVariables(variables);
  return problem;
}

std::optional<Problem> CheckFilter(const Diagnosis& diagnosis, const Assignment& assignment) {
  const bool for_layers = assignment.setting == Setting::kLayersDisable;
  const bool is_lasting = assignment.origin.source != Source::kEnvironment;
  std::vector<Entry> entries = (for_layers ? diagnosis.layers : diagnosis.drivers).entries;
  if (is_lasting && !for_layers) entries = diagnosis.AllDrivers();
  Strings unmatched;
  for (const std::string& pattern : Split(assignment.value, ',')) {
    const auto matches = [&](const Entry& entry) { return entry.Matches(pattern); };
    // A lone star means "all, if there are any", so it is not a mistake if it matches nothing.
    if (pattern != "*" && std::ranges::none_of(entries, matches)) unmatched.push_back(pattern);
  }
  if (unmatched.empty()) return std::nullopt;
  constexpr size_t kMostNames = 40;
  Strings names;
  for (const Entry& entry : entries) {
    if (names.size() < kMostNames) AddOnce(names, entry.ShortName());
  }
  const char* kind = for_layers ? "layer" : "driver";
  return Problem{"bad_value",
                 fmt::format("In {}, no {} matches {}.", NameWithOrigin(assignment), kind,
                             Join(unmatched, " or ")),
                 names.empty()
                     ? fmt::format("There is no {} to match.", kind)
                     : fmt::format("A pattern must match a whole name or path, and commas go "
                                   "between patterns. The {}s are: {}",
                                   kind, Join(names, ", "))};
}

std::optional<Problem> CheckAddedPlaces(const Diagnosis& diagnosis, const Assignment& assignment) {
  const Strings items = Split(assignment.value, os::kListSeparator);
  for (const SearchedPlace& place : diagnosis.drivers.places) {
    if (place.state != PlaceState::kAbsent || !Contains(items, place.name)) continue;
    return Problem{
        "bad_value",
        fmt::format("{} names {}, which does not exist.", NameWithOrigin(assignment), place.name),
        "Name a folder, an .icd file or a library."};
  }
  return std::nullopt;
}

// Returns the setting whose name shares the longest prefix with `name`. Returns an empty string if
// no name is close.
std::string_view ClosestName(std::string_view name) {
  constexpr std::string_view kFamily = "OCL_ICD_";
  std::string_view closest;
  size_t most_in_common = kFamily.size() + 2;
  for (const SettingRow& row : kSettingTable) {
    const std::string_view real = row.name;
    const size_t in_common = std::ranges::mismatch(real, name, {}, Lower, Lower).in1 - real.begin();
    if (in_common <= most_in_common) continue;
    most_in_common = in_common;
    closest = real;
  }
  return closest;
}

// Reports a variable, such as OCL_ICD_VENDOR, that is not a setting but is close to one.
void AddIfMisspelt(Advisor& advisor, const std::string& name) {
  const std::string_view closest = ClosestName(name);
  const SettingRow* row = FindSetting(name);
  if (!name.starts_with("OCL_ICD_") || closest.empty() || (row != nullptr && name == row->name))
    return;
  advisor.Add({"unknown_variable",
               fmt::format("{} is set, but the loader has no such variable.", name),
               fmt::format("The closest is {}.", closest)});
}

void AddBadLines(Advisor& advisor) {
  constexpr size_t kMostLines = 50;
  const Vector<BadLine>& lines = advisor.diagnosis.settings.bad_lines();
  for (size_t index = 0; index < std::min(lines.size(), kMostLines); ++index) {
    const BadLine& bad = lines[index];
    Problem problem = {.cause = "bad_line",
                       .summary = fmt::format("{}:{}: {}", bad.origin.path, bad.origin.line,
                                              bad.Describe().view()),
                       .fix = "Correct that line, or remove it. The other lines still apply.",
                       .quote = {std::string(Head(Trim(bad.line.whole), 200))}};
    if (const std::string_view closest = ClosestName(bad.line.name);
        bad.line.row == nullptr && !closest.empty()) {
      problem.fix += fmt::format(" The closest name is {}.", closest);
    }
    if (index + 1 == kMostLines && lines.size() > kMostLines)
      problem.fix += fmt::format(" {} more are bad.", lines.size() - kMostLines);
    advisor.Add(std::move(problem));
  }
}

void AddUnreadFile(Advisor& advisor, const SettingsFile& file) {
  const std::string path = ToString(file.path);
  if (file.result.status != os::FileStatus::kAbsent || file.source == Source::kNamedFile) {
    return advisor.Add({"bad_settings_file",
                        fmt::format("{} is not read: {}", path, file.result.error.view()),
                        "None of the file's settings apply until that is fixed."});
  }
  // Notepad adds .txt, and Explorer hides it.
  constexpr char kNearMisses[] = "switchyard.conf, switchyard*.txt, switchyard.cfg, switchyard.ini";
  for (const std::string& name : NamesIn(FolderOf(path))) {
    if (!MatchesAny(kNearMisses, name) || name == NameOfFile(path)) continue;
    const std::string misnamed = JoinPath(FolderOf(path), name);
    return advisor.Add({"misnamed", misnamed + " is not read, because of its name.",
                        fmt::format("Call it {}:", NameOfFile(path)), RenameFile(misnamed, path)});
  }
}

std::vector<const Assignment*> InForce(const Settings& settings, std::vector<Setting> wanted) {
  std::vector<const Assignment*> found;
  for (const Assignment& assignment : InTableOrder(settings)) {
    if (assignment.state == Assignment::State::kInForce && !Trim(assignment.value).empty() &&
        std::ranges::count(wanted, assignment.setting) != 0) {
      found.push_back(&assignment);
    }
  }
  return found;
}

}  // namespace

std::optional<Problem> CheckAssignment(const Diagnosis& diagnosis, const Assignment& assignment) {
  if (assignment.state != Assignment::State::kInForce) return std::nullopt;
  const Setting setting = assignment.setting;
  const SettingRow& row = RowOf(setting);
  const auto refuse = [&](const char* cause, const std::string& summary, const std::string& fix) {
    return WithRemovalCommands({&assignment}, {cause, summary, fix});
  };
  const size_t platforms = diagnosis.together.platforms.size();
  if (setting == Setting::kDefaultPlatform && platforms != 0 &&
      diagnosis.settings.DefaultPlatformIndex() >= platforms) {
    return refuse("bad_value", NameWithOrigin(assignment) + " names no platform.",
                  fmt::format("Use a number from 0 to {}, or unset it:", platforms - 1));
  }
  if (const char* fault = CheckValue(row, Trim(assignment.value))) {
    return refuse(
        "bad_value",
        fmt::format("{}='{}' is not a value that it takes.", row.name, Trim(assignment.value)),
        fmt::format("{}. Correct it, or unset it:",
                    DescribeFault(row, Trim(assignment.value), fault).view()));
  }
  if (setting == Setting::kDevices &&
      HasDeviceTerm(assignment.value, DeviceTerm::Kind::kTypeByRank)) {
    if (const ProcessRank rank = ReadProcessRank(); rank.number == kMalformedProcessRank) {
      return Problem{"bad_value",
                     fmt::format("{}='{}' is not a valid rank, so {} chooses no device by rank.",
                                 rank.variable, rank.value.view(), row.name),
                     "A rank is a whole number, from 0 up. Correct it, or unset it:",
                     UnsetVariables({rank.variable})};
    }
  }
  if (setting == Setting::kDevices && diagnosis.ChoiceHidesAll()) {
    return refuse("no_device_chosen",
                  fmt::format("{} is '{}', which matches no device.", NameWithOrigin(assignment),
                              Trim(assignment.value)),
                  ListDevices(diagnosis.together.numbered) + " Choose among them, or unset it:");
  }
  if (row.kind == ValueKind::kPatterns) return CheckFilter(diagnosis, assignment);
  if (setting == Setting::kAddVendors) return CheckAddedPlaces(diagnosis, assignment);
  return std::nullopt;
}

std::string WhyNotInEffect(const Diagnosis& diagnosis, const Assignment& assignment) {
  if (assignment.state != Assignment::State::kInForce || assignment.setting != Setting::kStart ||
      !diagnosis.settings.Is(Setting::kStart, "on-demand") || StateFolder::OpenOrMake().usable()) {
    return {};
  }
  const char* variable = kConventions.runtime_folder_variable;
  const std::string folder = VariableOrEmpty(variable);
  return "it keeps its cache in " + std::string(variable) +
         (folder.empty()
              ? ", which is not set"
              : fmt::format(", and {} is not a folder that this user owns and can write", folder));
}

void AddChoiceThatHidesAll(Advisor& advisor) {
  const Assignment* choice = advisor.diagnosis.settings.Find(Setting::kDevices);
  if (choice == nullptr) return;
  if (std::optional<Problem> problem = CheckAssignment(advisor.diagnosis, *choice))
    advisor.Add(std::move(*problem));
}

std::string ListDevices(const std::vector<ListedDevice>& devices) {
  Strings words;
  for (const ListedDevice& device : devices)
    words.push_back(
        fmt::format("{} {}: {}", device.Number(), NameOfType(device.type), device.name));
  return words.empty() ? "There are no devices." : "The devices are " + Join(words, "; ") + ".";
}

void AddSettings(Advisor& advisor) {
  const Settings& settings = advisor.diagnosis.settings;
  for (const SettingsFile& file : settings.files()) {
    if (file.result.status != os::FileStatus::kOk) AddUnreadFile(advisor, file);
  }
  AddBadLines(advisor);
  for (const Assignment& assignment : InTableOrder(settings)) {
    if (assignment.state == Assignment::State::kIgnored) {
      advisor.Add({"variable_ignored",
                   NameWithOrigin(assignment) + " is ignored in a privileged process.",
                   "Run without elevation, or install the driver beside the loader."});
    } else if (std::optional<Problem> problem = CheckAssignment(advisor.diagnosis, assignment)) {
      advisor.Add(std::move(*problem));
    } else if (const std::string why = WhyNotInEffect(advisor.diagnosis, assignment);
               !why.empty()) {
      Problem problem = {
          "not_in_effect", fmt::format("{} is not in effect: {}.", NameWithOrigin(assignment), why),
          "Every driver starts at once. Name a folder of your own in that variable."};
      if (kConventions.has_unix_folders)
        problem.command = Command{"export XDG_RUNTIME_DIR=\"$(mktemp -d)\""};
      advisor.Add(std::move(problem));
    }
  }
  const auto visit = [](std::string_view entry, void* context) {
    AddIfMisspelt(*static_cast<Advisor*>(context), std::string(TakeUntil(entry, '=')));
  };
  os::ListVariables(kSettingInitial, visit, &advisor);
}

bool AddSettingsThatHideDrivers(Advisor& advisor) {
  const Diagnosis& diagnosis = advisor.diagnosis;
  // AddChoiceThatHidesAll has already reported this case.
  if (diagnosis.ChoiceHidesAll()) return true;
  const auto is_filtered = [](const Entry& driver) {
    return driver.result.status == LoadStatus::kFiltered;
  };
  if (std::ranges::any_of(diagnosis.drivers.entries, is_filtered)) {
    const auto filters =
        InForce(diagnosis.settings, {Setting::kDriversSelect, Setting::kDriversDisable});
    advisor.Add(WithRemovalCommands(filters, {"drivers_hidden", "A filter hides drivers.",
                                              "If you did not mean that, unset it:"}));
    return true;
  }
  const auto replacing = InForce(diagnosis.settings, {Setting::kVendors, Setting::kVendorPath});
  Strings not_found;
  for (const Entry& driver : diagnosis.registered.entries) {
    const auto is_same = [&](const Entry& entry) { return entry.library == driver.library; };
    if (std::ranges::none_of(diagnosis.drivers.entries, is_same)) not_found.push_back(driver.name);
  }
  if (replacing.empty() || (!diagnosis.drivers.entries.empty() && not_found.empty())) return false;
  advisor.Add(WithRemovalCommands(
      replacing, {"drivers_hidden",
                  fmt::format("{} replaces the usual places, and leads to no {}.",
                              NameWithOrigin(*replacing[0]),
                              diagnosis.drivers.entries.empty() ? "driver" : "usable device"),
                  fmt::format("{}Use {} to add to them, and unset it:",
                              not_found.empty() ? "" : "They hold " + Join(not_found, ", ") + ". ",
                              NameOf(Setting::kAddVendors))}));
  return true;
}

}  // namespace switchyard::doctor
