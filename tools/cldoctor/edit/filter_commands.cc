// Implements `cldoctor fix`, `disable` and `enable`. They edit the two filters, which are the
// settings that list the drivers and the layers to disable.

#include "loader/os/process.h"
#include "loader/settings/patterns.h"
#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/edit/editor.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

// Either all the drivers or all the layers, with the setting that disables them.
struct Family {
  Setting filter;
  std::vector<Entry> entries;

  bool Has(std::string_view pattern) const {
    return std::ranges::any_of(entries, [&](const Entry& entry) { return entry.Matches(pattern); });
  }
};

// A pattern in one of the two filters.
struct FilterItem {
  Setting filter;
  std::string pattern;
};

const std::vector<Setting>& Filters() {
  static const std::vector<Setting> filters = {Setting::kDriversDisable, Setting::kLayersDisable};
  return filters;
}

// A settings file outlasts this shell, so the drivers include those that the shell's variables keep
// the loader from finding.
std::vector<Family> FamiliesIn(const Diagnosis& found) {
  return {{Setting::kDriversDisable, found.AllDrivers()},
          {Setting::kLayersDisable, found.layers.entries}};
}

[[noreturn]] void RefuseName(const std::string& name, const std::vector<Family>& families) {
  Strings names;
  for (const Family& family : families) {
    for (const Entry& entry : family.entries) AddOnce(names, entry.name);
  }
  throw Refusal(fmt::format("no driver or layer matches {}. {}", name,
                            names.empty() ? "There are none." : "There are: " + Join(names, ", ")));
}

// If the argument is a path to the manifest or library of an entry, returns a pattern for that
// file. The path may be relative to the working folder, or lead through a link.
std::string PatternForArgument(const std::string& name, const std::vector<Family>& families) {
  if (IsBareName(name) || !Exists(name)) return name;
  for (const Family& family : families) {
    for (const Entry& entry : family.entries) {
      for (const std::string& path : {entry.source, entry.library}) {
        if (!IsBareName(path) && RealPath(path) == RealPath(name)) return PatternFor(path);
      }
    }
  }
  return name;
}

Strings PatternsIn(const Strings& arguments, const std::vector<Family>& families) {
  Strings patterns;
  for (const std::string& argument : arguments) {
    for (const std::string& pattern : Split(PatternForArgument(argument, families), ','))
      patterns.push_back(pattern);
  }
  if (patterns.empty()) RefuseName("an empty name", families);
  return patterns;
}

void AddToFilters(Editor& editor, const std::vector<FilterItem>& items) {
  Strings undo = {"enable"};
  for (const FilterItem& item : items) {
    if (!LineFor(item.filter, item.pattern)) throw Refusal("a file cannot hold " + item.pattern);
    AddOnce(undo, item.pattern);
  }
  const bool changed = editor.Change(Filters(), [&](SettingsText& text) {
    for (const FilterItem& item : items) text.AddItem(item.filter, item.pattern);
  });
  changed ? editor.OfferUndo({undo}) : editor.Say("That is disabled already.");
}

// Removes each item of the filter that disables an entry matching `wanted`. If such an item also
// disables other entries, it is replaced by patterns for those. For example, with drivers a and b,
// enabling a turns the item * into a pattern for b.
void RemoveFromFilter(const Family& family, const std::string& wanted, SettingsText& text) {
  for (const std::string& item : text.Items(family.filter)) {
    if (EqualsIgnoringCase(item, wanted)) {
      text.RemoveItem(family.filter, item);
      continue;
    }
    const auto is_wanted = [&](const Entry& entry) { return entry.Matches(wanted); };
    const auto is_hit = [&](const Entry& entry) { return entry.Matches(item) && is_wanted(entry); };
    if (std::ranges::none_of(family.entries, is_hit)) continue;
    for (const Entry& other : family.entries) {
      if (other.Matches(item) && !is_wanted(other))
        text.AddItem(family.filter, PatternToHide(other, family.entries, is_wanted));
    }
    text.RemoveItem(family.filter, item);
  }
}

// Tells the user about each assignment that still hides the entry. Returns true if none of them
// applies to the scope's programs.
bool TellWhatStillHides(Editor& editor, const Settings& settings, const Family& family,
                        const Entry& entry) {
  bool is_enabled = true;
  for (const Assignment& assignment : settings.assignments()) {
    if (!Hides(assignment, entry, family.filter)) continue;
    const bool in_force = assignment.state == Assignment::State::kInForce;
    if (!in_force && assignment.state != Assignment::State::kForOtherPrograms) continue;
    is_enabled = is_enabled && !in_force;
    const std::optional<Scope> scope = ScopeOf(assignment.origin);
    editor.Offer(fmt::format("{} in {} still hides {}.", NameOf(assignment.setting),
                             Describe(assignment.origin), entry.name),
                 scope && assignment.setting == family.filter
                     ? RunCldoctor({"enable", PatternFor(entry.name)}, *scope)
                     : Remove(assignment));
  }
  return is_enabled;
}

// Returns false, and tells the user why, in two cases in which the library may work. One is a test
// run that exceeded the default timeout, since the library may only be slow. The other is a test
// run whose probe was killed from outside.
bool IsKnownToBeBroken(Editor& editor, const Prober& prober, const Scope& scope,
                       const Entry& entry) {
  const Timeout& timeout = prober.timeout();
  if (entry.result.status == LoadStatus::kTimedOut && !timeout.is_stated) {
    editor.Offer(
        fmt::format("cldoctor gave up waiting for {} after {} s. It may only be slow, or be "
                    "waiting for a busy GPU, so it was not disabled. To disable it if it takes "
                    "that long again:",
                    entry.name, timeout.seconds),
        RunCldoctor({"fix", fmt::format("--timeout={}", timeout.seconds)}, scope));
    return false;
  }
  if (entry.result.WasKilled()) {
    editor.Say(
        fmt::format("The test run of {} was killed, perhaps for a limit or a lack of memory, so it "
                    "was not disabled: {}",
                    entry.name, entry.result.detail),
        Style::kYellow);
    return false;
  }
  return true;
}

// Handles the libraries that work in cldoctor's test but keep crashing one program, through a clash
// with that program's libraries. Each is disabled for that program alone. Returns whether there is
// such a library.
bool FixClashes(Editor& editor, const Prober& prober, const Scope& scope, const Diagnosis& found) {
  bool has_clash = false;
  for (const SkippedByGuard& skipped : found.guard.skipped) {
    if (!skipped.is_clash || skipped.state != SkippedByGuard::State::kWorksNow) continue;
    if (!scope.program.empty() && !MatchesFile(scope.program, skipped.program)) continue;
    has_clash = true;
    editor.Say(fmt::format("{} {} of {}.", skipped.library, skipped.detail, skipped.program));
    const Scope own_scope = {scope.system, ScopeOfProgram(skipped).program};
    if (os::IsInterpreter(skipped.program) || !CanBeSection(own_scope.program)) {
      editor.Offer(
          "That name does not stand for one program, so nothing was disabled for it. To "
          "disable the library for all that have the name:",
          DisableForItsProgram(skipped));
      continue;
    }
    Editor own_editor(prober, own_scope);
    for (const Family& family : FamiliesIn(found)) {
      const auto entry = std::ranges::find(family.entries, skipped.library, &Entry::library);
      if (entry == family.entries.end()) continue;
      AddToFilters(own_editor, {{family.filter, PatternToHide(*entry, family.entries)}});
    }
    editor.AppendMessagesOf(own_editor);
  }
  return has_clash;
}

}  // namespace

int Fix(Prober& prober, const Scope& scope, const Strings& /*none*/) {
  Editor editor(prober, scope);
  Diagnosis diagnosis = editor.DiscoverNow();
  // A variable, or one user's file, may disable a broken library for only some of the programs that
  // this fix is for. So such libraries are tested too.
  IgnoreFiltersNearerThan(editor.source(), diagnosis);
  Diagnose(prober, Kernels::kSkip, {}, diagnosis);

  std::vector<FilterItem> items;
  for (const Family& family : FamiliesIn(diagnosis)) {
    for (const Entry& entry : family.entries) {
      if (!entry.result.IsFatal() || !IsKnownToBeBroken(editor, prober, scope, entry)) continue;
      editor.Say(fmt::format("{} {}: {}", entry.name, CrashesOrHangs(entry), entry.result.detail));
      items.push_back({family.filter, PatternToHide(entry, family.entries)});
    }
  }
  if (!items.empty()) AddToFilters(editor, items);
  if (!FixClashes(editor, prober, scope, diagnosis) && items.empty()) {
    editor.Say(diagnosis.HasFatalEntry()
                   ? "Nothing was changed."
                   : "No driver or layer crashes or hangs, so nothing was changed.");
  }
  if (diagnosis.together.Devices() == 0) {
    editor.Offer("OpenCL has no device. The report says why:", RunCldoctor({}, {}));
  }
  return editor.Finish(diagnosis.OtherLoaderFails() ? 1 : 0);
}

int Disable(Prober& prober, const Scope& scope, const Strings& names) {
  Editor editor(prober, scope);
  const std::vector<Family> families = FamiliesIn(editor.DiscoverNow());
  std::vector<FilterItem> items;
  for (const std::string& pattern : PatternsIn(names, families)) {
    const size_t before = items.size();
    for (const Family& family : families) {
      if (family.Has(pattern)) items.push_back({family.filter, pattern});
    }
    if (items.size() == before) RefuseName(pattern, families);
  }
  AddToFilters(editor, items);
  return editor.Finish(0);
}

int Enable(Prober& prober, const Scope& scope, const Strings& names) {
  Editor editor(prober, scope);
  const Diagnosis before = editor.DiscoverNow();
  const std::vector<Family> families = FamiliesIn(before);
  const Strings patterns = PatternsIn(names, families);
  for (const std::string& pattern : patterns) {
    // The filter may still name a driver that has been uninstalled, and that item can be removed
    // too.
    const auto is_known = [&](const Family& family) {
      const auto is_same_pattern = [&](const std::string& item) {
        return EqualsIgnoringCase(item, pattern);
      };
      return family.Has(pattern) ||
             std::ranges::any_of(editor.ItemsOf(family.filter), is_same_pattern);
    };
    if (std::ranges::none_of(families, is_known)) RefuseName(pattern, families);
  }
  const bool changed = editor.Change(Filters(), [&](SettingsText& text) {
    for (const std::string& pattern : patterns) {
      for (const Family& family : families) RemoveFromFilter(family, pattern, text);
    }
  });
  if (!changed) editor.Say("This settings file does not disable that, so nothing was changed.");

  const Diagnosis after = editor.DiscoverNow();
  bool all_are_enabled = true;
  for (const Family& family : families) {
    for (const Entry& entry : family.entries) {
      if (entry.Matches(Join(patterns, ",")))
        all_are_enabled &= TellWhatStillHides(editor, after.settings, family, entry);
    }
  }
  return editor.Finish(all_are_enabled ? 0 : 1);
}

}  // namespace switchyard::doctor
