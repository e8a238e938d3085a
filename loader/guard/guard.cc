#include "loader/guard/guard.h"

#include "loader/base/log.h"
#include "loader/guard/crash_isolator.h"
#include "loader/guard/marks.h"
#include "loader/os/library.h"
#include "loader/os/process.h"

namespace switchyard::guard {
namespace {

// Under `always` there is a timeout even if none is set.
constexpr uint32_t kDefaultTimeoutSeconds = 20;

// Screen sets these, and later tries in a helper follow them too.
constinit bool may_use_helper = false;
constinit uint32_t timeout_seconds = 0;

void WarnOfSkipped(std::string_view names_and_fates) {
  TellUser(Format("OpenCL goes on without {}. Run cldoctor.", {names_and_fates}));
}

// This program, as a suspicion that names no library yet.
Suspect OwnProgram() {
  Text script = os::ScriptPath();
  return {ProgramKey(), script.empty() ? os::ProgramPath() : std::move(script)};
}

// One start's look at its libraries, for which the guard has some reason.
class Screening {
 public:
  Screening(const SuspectStore& store, const Vector<Suspect>& suspects, Suspect& own)
      : store_(store), suspects_(suspects), own_(own) {}

  // A library that is in the process already may have been started by the program. A helper would
  // meet it in another state, so it is never tried.
  void AddLibraries(Search& search, bool are_layers) {
    for (Candidate& candidate : search.candidates) {
      if (!candidate.outcome.untried() || os::IsLoaded(candidate.library.c_str())) continue;
      libraries_.Append({&candidate, are_layers, OwnEndingsIn(candidate.library) != 0});
    }
  }

  bool HasSuspect() const {
    return std::ranges::any_of(suspects_, [&](const Suspect& one) { return IsTried(one); });
  }

  void Run(const StartOptions& options) {
    if (libraries_.empty()) return;
    os::HelperCommand command = os::LoaderHelperCommand();
    if (command.words.empty()) {
      return Log(LogLevel::kInfo, "the guard tries nothing: this process must not start a helper");
    }
    Log(LogLevel::kInfo, "the guard tries {} drivers and layers in a helper", {libraries_.size()});
    LibrarySet all;
    while (all.size() < libraries_.size() && all.Append(all.size()) != nullptr) continue;
    HelperRunner runner(libraries_, options, std::move(command));
    const Isolation isolation = IsolateFailures(runner, std::move(all), timeout_seconds);

    DropSuspects(isolation);
    SkipAndWarn(isolation);
    if (own_.IsClash()) WarnOfClash();
  }

 private:
  bool IsOwn(const Suspect& suspect) const {
    return suspect.program_key.view() == own_.program_key.view();
  }

  unsigned OwnEndingsIn(std::string_view library) const {
    unsigned endings = 0;
    for (const Suspect& suspect : suspects_) {
      if (IsOwn(suspect) && suspect.library.view() == library) {
        endings = std::max(endings, suspect.endings);
      }
    }
    return endings;
  }

  const Library* FindLibrary(std::string_view name) const {
    for (const Library& library : libraries_) {
      if (library.candidate->library.view() == name) return &library;
    }
    return nullptr;
  }

  bool IsTried(const Suspect& suspect) const { return FindLibrary(suspect.library) != nullptr; }

  // A library that is loaded now needs no suspicion: if it ends this process, its mark is a new
  // one.
  void DropSuspects(const Isolation& isolation) {
    // Of two that clash, the one in which programs end may be the one that stays.
    if (std::ranges::any_of(isolation.skipped, &SkippedLibrary::only_with_others)) return;
    for (const Suspect& suspect : suspects_) {
      const auto is_this_one = [&](const SkippedLibrary& skipped) {
        return libraries_[skipped.place].candidate->library.view() == suspect.library.view();
      };
      if (!IsTried(suspect) || std::ranges::any_of(isolation.skipped, is_this_one)) continue;
      if (!IsOwn(suspect)) {
        // The cause may lie in that program, or in its variables.
        store_.MakeHistory(suspect);
        continue;
      }
      store_.Remove(suspect);
      if (isolation.rest_passed && !suspect.WasSkipped() && suspect.endings > own_.endings) {
        own_.library = Text(suspect.library.view());
        own_.endings = suspect.endings;
      }
    }
  }

  void SkipAndWarn(const Isolation& isolation) const {
    Text names;
    for (const SkippedLibrary& skipped : isolation.skipped) {
      const Library& library = libraries_[skipped.place];
      Candidate& candidate = *library.candidate;
      candidate.outcome = {LoadStatus::kSkippedByGuard,
                           Format("in a helper it {}", {skipped.fate})};
      // So that the next start of any program tries it again.
      store_.SaveAsSuspect({.program_key = Text(own_.program_key.view()),
                            .program = Text(own_.program.view()),
                            .library = Text(candidate.library.view()),
                            .endings = OwnEndingsIn(candidate.library),
                            .fate = Text(skipped.fate.view()),
                            .timed_out = skipped.timed_out});
      names.AppendFormat("{}{}, which {}",
                         {names.empty() ? "" : ", and ", library.DisplayName(), skipped.fate});
    }
    if (!names.empty()) WarnOfSkipped(names);
  }

  // A clean helper cannot show a clash with the program's own libraries, so nothing is left out.
  void WarnOfClash() const {
    const Library* library = FindLibrary(own_.library);
    if (library == nullptr) return;
    TellUser(
        Format("the last {} runs of this program ended inside {}, which starts well in a "
               "process of its own. Run cldoctor.",
               {own_.endings, library->DisplayName()}));
  }

  const SuspectStore& store_;
  const Vector<Suspect>& suspects_;
  Suspect& own_;
  Vector<Library> libraries_;
};

}  // namespace

void Screen(const Settings& settings, const StartOptions& options, os::HelperEntry* entry,
            Candidates& candidates) {
  if (settings.Is(Setting::kGuard, "off")) return;
  if (candidates.drivers.candidates.empty() && candidates.layers.candidates.empty()) return;
  if (!os::LoaderHasHelper(entry))
    return Log(LogLevel::kInfo, "the guard is off: it has no helper");

  const bool always = settings.Is(Setting::kGuard, "always");
  may_use_helper = true;
  timeout_seconds = settings.GuardTimeoutSeconds();
  if (always && timeout_seconds == 0) timeout_seconds = kDefaultTimeoutSeconds;

  const SuspectStore store(StateFolder::OpenOrMake());
  if (!store.usable()) Log(LogLevel::kInfo, "the guard has no folder for its marks");
  if (!store.usable() && !always) return;

  Suspect own = OwnProgram();
  if (const Vector<Suspect> suspects = store.Collect(own.program_key);
      always || !suspects.empty()) {
    Screening screening(store, suspects, own);
    screening.AddLibraries(candidates.drivers, /*are_layers=*/false);
    screening.AddLibraries(candidates.layers, /*are_layers=*/true);
    if (always || screening.HasSuspect()) screening.Run(options);
  }
  EnableMarks(store, own);
}

HelperFinding AskHelperForDevices(std::string_view library, const StartOptions& options) {
  Candidate driver = {.library = Text(library)};
  if (!may_use_helper || driver.library.empty() || os::IsLoaded(driver.library.c_str())) {
    return HelperFinding::kMayHaveDevice;
  }
  os::HelperCommand command = os::LoaderHelperCommand();
  Vector<Library> libraries;
  LibrarySet alone;
  if (command.words.empty() || !libraries.Append({&driver}) || !alone.Append(0)) {
    return HelperFinding::kMayHaveDevice;
  }
  Log(LogLevel::kInfo, "asking {} for devices in a helper", {library});
  const HelperResult result =
      HelperRunner(libraries, options, std::move(command)).Try(alone, timeout_seconds);
  if (result.kind == HelperResult::Kind::kTimedOut) {
    WarnOfSkipped(Format("{}, which hangs", {library}));
    return HelperFinding::kTimedOut;
  }
  // A driver that failed to load, or to list its platforms, was never asked for devices.
  const bool has_answered = result.kind == HelperResult::Kind::kPassed && result.platforms != 0 &&
                            !result.device_query_failed;
  return has_answered && result.devices == 0 ? HelperFinding::kNoDevice
                                             : HelperFinding::kMayHaveDevice;
}

}  // namespace switchyard::guard
