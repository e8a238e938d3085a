// Reports the problems that are fixed by disabling a driver or layer: crashes, hangs, conflicts and
// layers that hide devices. It also chooses the filter pattern that disables each library.

#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

const Found& ListContaining(const Advisor& advisor, const Entry& entry) {
  return advisor.IsLayer(entry) ? advisor.diagnosis.layers : advisor.diagnosis.drivers;
}

bool Works(const Entry& entry) { return entry.result.ok(); }

bool MatchesAnother(std::string_view pattern, const Entry& entry, const std::vector<Entry>& all,
                    const std::function<bool(const Entry&)>& must_stay) {
  return std::ranges::any_of(all, [&](const Entry& other) {
    return &other != &entry && must_stay(other) && other.Matches(pattern);
  });
}

struct Filter {
  Setting setting;
  std::string& patterns;  // The value that the commands so far have built.
};

// Returns the filter that disables drivers, or the one that disables layers.
Filter FilterFor(Advisor& advisor, const Entry& entry) {
  if (advisor.IsLayer(entry)) return {Setting::kLayersDisable, advisor.disabled_layers};
  return {Setting::kDriversDisable, advisor.disabled_drivers};
}

std::optional<Command> AddToFilter(Advisor& advisor, const Entry& entry,
                                   const std::string& pattern) {
  const auto [setting, patterns] = FilterFor(advisor, entry);
  if (!entry.Matches(patterns)) patterns += (patterns.empty() ? "" : ",") + pattern;
  return SetVariableTo(NameOf(setting), patterns);
}

// Adds one problem, with one filter, for all the entries in `found` that crash or hang programs.
void AddFatal(Advisor& advisor, const Found& found) {
  Problem problem = {.cause = "fatal", .fix = "Update or remove it, or keep it from loading:"};
  Strings fix = {"fix"};
  Strings all_by_name = {"disable"};
  bool was_any_killed = false;  // `cldoctor fix` does not disable a library that was killed.
  Strings failures;
  for (const Entry& entry : found.entries) {
    if (!entry.result.IsFatal()) continue;
    failures.push_back(entry.name + " " + CrashesOrHangs(entry));
    const std::string pattern = PatternToHide(entry, found.entries);
    if (MatchesAnother(pattern, entry, found.entries, Works))
      problem.fix =
          "Update or remove it. A working library has the same names, so this hides both:";
    problem.command = AddToFilter(advisor, entry, pattern);
    if (entry.result.status == LoadStatus::kTimedOut) {
      AddOnce(fix, fmt::format("--timeout={}", advisor.prober.timeout().seconds));
    }
    all_by_name.push_back(pattern);
    was_any_killed = was_any_killed || entry.result.WasKilled();
  }
  if (failures.empty()) return;
  if (fix.size() > 1 && !advisor.prober.timeout().is_stated) {
    problem.fix =
        "A driver that waits for a busy GPU looks the same. Use --timeout to wait longer. " +
        problem.fix;
  }
  problem.lasting = RunCldoctor(was_any_killed ? all_by_name : fix, advisor.scope);
  problem.summary = Join(failures, ", ") + (advisor.diagnosis.GuardSkipsFatalEntries()
                                                ? ", so the guard skips it."
                                                : ", and every OpenCL program with it.");
  advisor.Add(std::move(problem));
}

}  // namespace

const char* CrashesOrHangs(const Entry& entry) {
  return entry.result.status == LoadStatus::kCrashed ? "crashes" : "hangs";
}

std::string PatternFor(std::string_view name) {
  std::string pattern;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view character = Head(rest, PrintableCharacterSize(rest));
    const bool at_edge = rest.size() == name.size() || rest.size() == 1;
    const bool lost = character.empty() || character == "," || (at_edge && character == " ");
    pattern += lost ? "*" : character;
    rest = Tail(rest, std::max(character.size(), size_t{1}));
  }
  return pattern;
}

Scope ScopeOfProgram(const SkippedByGuard& skipped) {
  return {.program = PatternFor(NameOfFile(skipped.program))};
}

std::optional<Command> DisableForItsProgram(const SkippedByGuard& skipped) {
  return RunCldoctor({"disable", PatternFor(skipped.library)}, ScopeOfProgram(skipped));
}

std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all,
                          const std::function<bool(const Entry&)>& must_stay) {
  const std::string& path = entry.from_manifest ? entry.source : entry.library;
  for (const std::string& name : {entry.ShortName(), NameOfFile(entry.library), path}) {
    std::string pattern = PatternFor(name);
    if (!pattern.empty() && !MatchesAnother(pattern, entry, all, must_stay)) return pattern;
  }
  return PatternFor(path);
}

std::string PatternToHide(const Entry& entry, const std::vector<Entry>& all) {
  return PatternToHide(entry, all, Works);
}

bool FixByDisabling(Advisor& advisor, const Entry& entry, Problem& problem) {
  const std::vector<Entry>& all = ListContaining(advisor, entry).entries;
  // Each export repeats the whole list, so hundreds of exports would fill the report.
  constexpr size_t kLongestFilter = 1000;
  if (FilterFor(advisor, entry).patterns.size() > kLongestFilter) return false;
  const std::string pattern = PatternToHide(entry, all);
  if (MatchesAnother(pattern, entry, all, Works)) return false;
  problem.lasting = RunCldoctor({"disable", pattern}, advisor.scope);
  problem.command = AddToFilter(advisor, entry, pattern);
  return true;
}

void AddFatalEntries(Advisor& advisor) {
  AddFatal(advisor, advisor.diagnosis.drivers);
  AddFatal(advisor, advisor.diagnosis.layers);
}

void AddSkippedByGuard(Advisor& advisor) {
  for (const SkippedByGuard& skipped : advisor.diagnosis.guard.skipped) {
    if (skipped.state != SkippedByGuard::State::kWorksNow) continue;
    Problem problem = {.cause = "held_back", .lasting = DisableForItsProgram(skipped)};
    if (skipped.is_clash) {
      problem.summary =
          fmt::format("{} {} of {}.", skipped.library, skipped.detail, skipped.program);
      problem.fix =
          "The library works in cldoctor's test, so it clashes with that program's libraries, "
          "unless those runs were interrupted. To disable it for that program:";
    } else {
      problem.summary = fmt::format("The guard has skipped {} in {}, where it {}.", skipped.library,
                                    skipped.program, skipped.detail);
      problem.fix =
          "The library works in cldoctor's test, and that program tests it again at each start. If "
          "it still fails there, compare that program's variables and limits with this shell's. To "
          "disable it for that program permanently:";
    }
    advisor.Add(std::move(problem));
  }
}

void AddLayersThatHideDevices(Advisor& advisor) {
  const Diagnosis& diagnosis = advisor.diagnosis;
  const Observation& seen = diagnosis.without_choice;
  if (seen.numbered.empty() || seen.Devices() != 0) return;
  Strings names;
  bool is_explained = false;
  for (const Entry* layer : diagnosis.survivors.layers) {
    if (!layer->result.ok()) continue;
    names.push_back(layer->name);
    if (layer->alone.Devices() != 0) continue;
    Problem problem = {.cause = "layer_hides_devices",
                       .summary = fmt::format("The layer {} hides every device.", layer->name),
                       .fix = fmt::format("Without it, there {} {}. Correct its own settings, or "
                                          "keep it from loading.",
                                          seen.numbered.size() == 1 ? "is" : "are",
                                          Count(seen.numbered.size(), "device")),
                       .quote = layer->alone.last_output};
    FixByDisabling(advisor, *layer, problem);
    advisor.Add(std::move(problem));
    is_explained = true;
  }
  if (is_explained || names.empty()) return;
  advisor.Add(
      {"layer_hides_devices",
       fmt::format("Together, the layers {} hide every device.", Join(names, ", ")),
       "No single layer hides them all. Correct the layers' own settings, or disable one layer."});
}

void AddConflicts(Advisor& advisor) {
  for (const auto& [kind, first, second] : advisor.diagnosis.conflicts) {
    if (kind == Conflict::Kind::kFatal) {
      if (first == nullptr) continue;
      advisor.Add({"conflict",
                   fmt::format("{} and {} each work alone, but not in one process.", first->name,
                               second->name),
                   fmt::format("Disable either. The fix above keeps {}.", first->name)});
      continue;
    }
    Problem problem = {
        .cause = "conflict",
        .summary = fmt::format("{} has a device alone, but none in one process with {}.",
                               second->name, first != nullptr ? first->name : "the other drivers"),
        .fix = "A program can have only one of them. Update or remove either."};
    if (!second->result.detail.empty()) problem.quote = {second->result.detail};
    if (first != nullptr && FixByDisabling(advisor, *first, problem)) {
      problem.fix = fmt::format(
          "A program can have only one of them. To use {} in place of the other:", second->name);
    }
    advisor.Add(std::move(problem));
  }
}

}  // namespace switchyard::doctor
