// Implements `cldoctor set` and `unset`. They check each value, change the settings file, and warn
// if the new value will not take effect.

#include "loader/settings/device_terms.h"
#include "loader/settings/patterns.h"
#include "loader/settings/values.h"
#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/edit/editor.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

struct NewValue {
  Setting setting;
  std::optional<std::string> value;  // nullopt removes the setting.
};

const SettingRow& RowNamed(std::string_view name) {
  if (const SettingRow* row = FindSetting(Trim(name))) return *row;
  Strings names;
  for (const SettingRow& row : kSettingTable) {
    if (row.combine != Combine::kEnvironmentOnly) names.emplace_back(row.name);
  }
  throw Refusal(fmt::format("there is no setting {}. There are: {}", name, Join(names, ", ")));
}

// A path on the command line may be relative to the working folder, but a path in a settings file
// must be absolute.
std::string WithAbsolutePaths(const std::string& list) {
  Strings items = Split(list, os::kListSeparator);
  for (std::string& item : items) {
    if (os::IsAbsolute(item) || !Exists(item)) continue;
    // Resolve only the folder. A link to a library survives an upgrade, but its target may not.
    const std::string name = NameOfFile(item);
    item = name == "." || name == ".." ? RealPath(item) : JoinPath(RealPath(FolderOf(item)), name);
  }
  return JoinList(items);
}

NewValue ParseAssignment(std::string_view word) {
  if (word.find('=') == std::string_view::npos)
    throw Refusal(fmt::format("set takes NAME=VALUE, and not {}", word));
  const SettingRow& row = RowNamed(TakeUntil(word, '='));
  std::string value(Trim(word));
  if (row.loads_code) value = WithAbsolutePaths(value);
  if (const char* fault = CheckValueInFile(row, value))
    throw Refusal(ToString(DescribeFault(row, value, fault)));
  if (!LineFor(row.setting, value))
    throw Refusal(fmt::format("{}: one line of UTF-8 text cannot hold that value", row.name));
  return {row.setting, value};
}

// Refuses a plain name that matches no device: a typo such as "gpus" is valid as a device's name,
// and would leave every program with no device. Other terms that match no device get only a
// warning, since they may be for hardware that is absent now, as when a container image is built.
void CheckAgainstDevices(Prober& prober, Editor& editor, const std::string& terms) {
  Diagnosis diagnosis = editor.DiscoverNow();
  Diagnose(prober, Kernels::kSkip, {}, diagnosis);
  const std::vector<ListedDevice>& devices = diagnosis.together.numbered;
  for (const std::string& item : Split(terms, ',')) {
    const DeviceTerm term = ParseDeviceTerm(item);
    if (term.kind == DeviceTerm::Kind::kName && term.text.find('*') == std::string::npos &&
        !ChoosesAny(devices, term.text)) {
      throw Refusal(fmt::format(
          "{} is not gpu, cpu or accelerator, nor a device's whole name; *{}* would match a part "
          "of one. {}",
          term.text, term.text, ListDevices(devices)));
    }
  }
  if (!ChoosesAny(devices, terms)) {
    editor.Say(fmt::format("{} matches no device here. {}", terms, ListDevices(devices)),
               Style::kYellow);
  }
}

void WarnAboutEffect(Editor& editor, const std::vector<Setting>& settings) {
  const Diagnosis after = editor.DiscoverNow();
  for (const Assignment& assignment : after.settings.assignments()) {
    if (!editor.Owns(assignment) || std::ranges::count(settings, assignment.setting) == 0) continue;
    if (assignment.state == Assignment::State::kOverridden) {
      const Assignment& winner = *after.settings.Find(assignment.setting);
      editor.Offer(fmt::format("{} is also set in {}, which wins.", NameOf(winner.setting),
                               Describe(winner.origin)),
                   Remove(winner));
    } else if (const std::optional<Problem> problem = CheckAssignment(after, assignment)) {
      editor.Say(problem->summary + " " + problem->fix, Style::kYellow);
    }
  }
}

int Apply(Editor& editor, const std::vector<NewValue>& changes) {
  std::vector<Setting> settings;
  settings.reserve(changes.size());
  for (const NewValue& change : changes) settings.push_back(change.setting);
  std::vector<Strings> undo;
  const bool changed = editor.Change(settings, [&](SettingsText& text) {
    undo.clear();
    for (const auto& [setting, value] : changes) {
      const Strings old = text.Values(setting);
      const std::string name = NameOf(setting);
      if (!old.empty()) {
        const bool adds_up = RowOf(setting).combine == Combine::kJoinValues;
        undo.push_back({"set", name + "=" + (adds_up ? Join(old, ", ") : old.back())});
      } else if (value) {
        undo.push_back({"unset", name});
      }
      value ? text.Set(setting, *value) : text.Unset(setting);
    }
  });
  if (!changed) editor.Say("The settings file already says that, so nothing was changed.");
  if (changed && !undo.empty()) editor.OfferUndo(undo);
  WarnAboutEffect(editor, settings);
  return editor.Finish(0);
}

}  // namespace

int Set(Prober& prober, const Scope& scope, const Strings& assignments) {
  Editor editor(prober, scope);
  std::vector<NewValue> changes;
  for (const std::string& word : assignments) changes.push_back(ParseAssignment(word));
  for (const NewValue& change : changes) {
    const std::string terms = change.setting == Setting::kDevices ? change.value.value_or("") : "";
    if (!terms.empty()) CheckAgainstDevices(prober, editor, terms);
  }
  return Apply(editor, changes);
}

int Unset(Prober& prober, const Scope& scope, const Strings& names) {
  Editor editor(prober, scope);
  std::vector<NewValue> changes;
  for (const std::string& name : names) changes.push_back({RowNamed(name).setting, std::nullopt});
  return Apply(editor, changes);
}

}  // namespace switchyard::doctor
