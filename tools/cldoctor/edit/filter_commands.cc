// cldoctor fix, disable and enable.

#include "loader/os/process.h"
#include "loader/settings/patterns.h"
#include "tools/cldoctor/advice/advice.h"
#include "tools/cldoctor/edit/editor.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

// Drivers or layers, with the setting that disables them.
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

// Settings last, so they are also for drivers that this shell's variables pass over.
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

// A path may be typed from the working folder, or through a link.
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

// Takes out each item that hides a wanted entry. One that hides others too gives way to theirs.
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

// Gives whether the scope's programs can have the entry now.
bool TellWhatStillHides(Editor& editor, const Settings& settings, const Family& family,
                        const Entry& entry) {
  bool is_free = true;
  for (const Assignment& assignment : settings.assignments()) {
    if (!Hides(assignment, entry, family.filter)) continue;
    const bool in_force = assignment.state == Assignment::State::kInForce;
    if (!in_force && assignment.state != Assignment::State::kForOtherPrograms) continue;
    is_free = is_free && !in_force;
    const std::optional<Scope> scope = ScopeOf(assignment.origin);
    editor.Offer(fmt::format("{} in {} still hides {}.", NameOf(assignment.setting),
                             Describe(assignment.origin), entry.name),
                 scope && assignment.setting == family.filter
                     ? RunCldoctor({"enable", PatternFor(entry.name)}, *scope)
                     : Remove(assignment));
  }
  return is_free;
}

// Slow is not broken, and neither is a library whose probe something else has killed. Gives false
// for those, and says why.
bool IsKnownToBeBroken(Editor& editor, const Prober& prober, const Scope& scope,
                       const Entry& entry) {
  const Timeout& timeout = prober.timeout();
  if (entry.result.status == LoadStatus::kTimedOut && !timeout.is_stated) {
    editor.Offer(
        fmt::format("cldoctor gave up waiting for {} after {} s. It may only be slow, or be "
                    "waiting for a busy GPU, so it stays. If that is too long for it:",
                    entry.name, timeout.seconds),
        RunCldoctor({"fix", fmt::format("--timeout={}", timeout.seconds)}, scope));
    return false;
  }
  if (entry.result.WasKilled()) {
    editor.Say(
        fmt::format("The try of {} was killed, perhaps for a limit or a lack of memory, so it "
                    "stays: {}",
                    entry.name, entry.result.detail),
        Style::kYellow);
    return false;
  }
  return true;
}

// A library that keeps ending one program goes for that program alone. Gives whether there is one.
bool FixClashes(Editor& editor, const Prober& prober, const Scope& scope, const Diagnosis& found) {
  bool has_clash = false;
  for (const SkippedByGuard& held : found.guard.skipped) {
    if (!held.is_clash || held.state != SkippedByGuard::State::kWorksNow) continue;
    if (!scope.program.empty() && !MatchesFile(scope.program, held.program)) continue;
    has_clash = true;
    editor.Say(fmt::format("{} {} of {}.", held.library, held.detail, held.program));
    const Scope own_scope = {scope.system, ScopeOfProgram(held).program};
    if (os::IsInterpreter(held.program) || !CanBeSection(own_scope.program)) {
      editor.Offer(
          "That name does not stand for one program, so nothing was disabled for it. To "
          "disable the library for all that have the name:",
          DisableForItsProgram(held));
      continue;
    }
    Editor own_editor(prober, own_scope);
    for (const Family& family : FamiliesIn(found)) {
      const auto entry = std::ranges::find(family.entries, held.library, &Entry::library);
      if (entry == family.entries.end()) continue;
      AddToFilters(own_editor, {{family.filter, PatternToHide(*entry, family.entries)}});
    }
    editor.Repeat(own_editor);
  }
  return has_clash;
}

}  // namespace

int Fix(Prober& prober, const Scope& scope, const Strings& /*none*/) {
  Editor editor(prober, scope);
  Diagnosis diagnosis = editor.Look();
  // An export, or one user's file, spares only some of the programs that this fix is for.
  IgnoreFiltersNearerThan(editor.source(), diagnosis);
  Diagnose(prober, Kernels::kSkip, {}, diagnosis);

  std::vector<FilterItem> items;
  for (const Family& family : FamiliesIn(diagnosis)) {
    for (const Entry& entry : family.entries) {
      if (!entry.result.IsFatal() || !IsKnownToBeBroken(editor, prober, scope, entry)) continue;
      editor.Say(fmt::format("{} {}: {}", entry.name, FateOf(entry), entry.result.detail));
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
  const std::vector<Family> families = FamiliesIn(editor.Look());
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
  const Diagnosis before = editor.Look();
  const std::vector<Family> families = FamiliesIn(before);
  const Strings patterns = PatternsIn(names, families);
  for (const std::string& pattern : patterns) {
    // A driver that has been uninstalled since is still in its filter.
    const auto is_known = [&](const Family& family) {
      const auto is_it = [&](const std::string& item) { return EqualsIgnoringCase(item, pattern); };
      return family.Has(pattern) || std::ranges::any_of(editor.ItemsOf(family.filter), is_it);
    };
    if (std::ranges::none_of(families, is_known)) RefuseName(pattern, families);
  }
  const bool changed = editor.Change(Filters(), [&](SettingsText& text) {
    for (const std::string& pattern : patterns) {
      for (const Family& family : families) RemoveFromFilter(family, pattern, text);
    }
  });
  if (!changed) editor.Say("This settings file does not disable that, so nothing was changed.");

  const Diagnosis after = editor.Look();
  bool all_are_free = true;
  for (const Family& family : families) {
    for (const Entry& entry : family.entries) {
      if (entry.Matches(Join(patterns, ",")))
        all_are_free &= TellWhatStillHides(editor, after.settings, family, entry);
    }
  }
  return editor.Finish(all_are_free ? 0 : 1);
}

}  // namespace switchyard::doctor
