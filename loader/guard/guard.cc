// Makes the guard's decisions at start-up: whether to test the libraries in a helper process, which
// libraries to skip, which suspects to keep, and what to tell the user.

#include "loader/guard/guard.h"

#include "loader/base/log.h"
#include "loader/guard/crash_isolator.h"
#include "loader/guard/marks.h"
#include "loader/os/library.h"
#include "loader/os/process.h"

namespace switchyard::guard {
namespace {

// With OCL_ICD_GUARD=always, this timeout applies if the user has set none.
constexpr uint32_t kDefaultTimeoutSeconds = 20;

// Screen sets these two, and AskHelperForDevices uses them later.
constinit bool may_use_helper = false;
constinit uint32_t timeout_seconds = 0;

void WarnOfSkipped(std::string_view names_and_failures) {
  WarnUser(Format("OpenCL goes on without {}. Run cldoctor.", {names_and_failures}));
}

// Returns a Suspect that names this program and no library yet.
Suspect OwnProgram() {
  Text script = os::ScriptPath();
  return {ProgramKey(), script.empty() ? os::ProgramPath() : std::move(script)};
}

// Tests the libraries of one start-up, and updates the stored suspects with the result. `own` names
// this program. Run adds to it the library in which the program's last runs ended, if that library
// works in the helper process.
class Screening {
 public:
  Screening(const SuspectStore& store, const Vector<Suspect>& suspects, Suspect& own)
      : store_(store), suspects_(suspects), own_(own) {}

  // A library that is already loaded may have been initialised by the program. A helper process
  // would see that library in a different state, so the library is never tested.
  void AddLibraries(Search& search, bool are_layers) {
    for (Candidate& candidate : search.candidates) {
      if (!candidate.outcome.untried() || os::IsLoaded(candidate.library.c_str())) continue;
      libraries_.Append({&candidate, are_layers, CountOwnRunsEndedIn(candidate.library) != 0});
    }
  }

  bool HasSuspect() const {
    return std::ranges::any_of(suspects_,
                               [&](const Suspect& suspect) { return IsAmongLibraries(suspect); });
  }

  void Run(const StartOptions& options) {
    if (libraries_.empty()) return;
    os::HelperCommand command = os::LoaderHelperCommand();
    if (command.words.empty()) {
      return Log(LogLevel::kInfo,
                 "the guard tests nothing: this process cannot safely start a helper process");
    }
    Log(LogLevel::kInfo, "the guard tests {} drivers and layers in a helper process",
        {libraries_.size()});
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

  unsigned CountOwnRunsEndedIn(std::string_view library) const {
    unsigned ended_runs = 0;
    for (const Suspect& suspect : suspects_) {
      if (IsOwn(suspect) && suspect.library.view() == library) {
        ended_runs = std::max(ended_runs, suspect.ended_runs);
      }
    }
    return ended_runs;
  }

  const Library* FindLibrary(std::string_view name) const {
    for (const Library& library : libraries_) {
      if (library.candidate->library.view() == name) return &library;
    }
    return nullptr;
  }

  bool IsAmongLibraries(const Suspect& suspect) const {
    return FindLibrary(suspect.library) != nullptr;
  }

  // Drops the suspects that were tested and are not skipped. If such a library crashes this
  // process, the mark file that is left behind makes the library a suspect again.
  void DropSuspects(const Isolation& isolation) {
    // When two libraries conflict, the suspect may be the library that is not skipped. It must stay
    // a suspect, so that the next start-up tests both libraries again.
    if (std::ranges::any_of(isolation.skipped, &SkippedLibrary::only_with_others)) return;
    for (const Suspect& suspect : suspects_) {
      const auto is_this_suspect = [&](const SkippedLibrary& skipped) {
        return libraries_[skipped.index].candidate->library.view() == suspect.library.view();
      };
      if (!IsAmongLibraries(suspect) || std::ranges::any_of(isolation.skipped, is_this_suspect))
        continue;
      if (!IsOwn(suspect)) {
        // The cause may lie in the other program or in its environment variables, so that program
        // alone keeps the suspect.
        store_.MoveToHistory(suspect);
        continue;
      }
      store_.Remove(suspect);
      if (isolation.rest_passed && !suspect.WasSkipped() && suspect.ended_runs > own_.ended_runs) {
        own_.library = Text(suspect.library.view());
        own_.ended_runs = suspect.ended_runs;
      }
    }
  }

  void SkipAndWarn(const Isolation& isolation) const {
    Text names;
    for (const SkippedLibrary& skipped : isolation.skipped) {
      const Library& library = libraries_[skipped.index];
      Candidate& candidate = *library.candidate;
      candidate.outcome = {LoadStatus::kSkippedByGuard,
                           Format("in a helper process it {}", {skipped.failure_text})};
      // Saving the suspect makes the next start-up of any program test the library again.
      store_.SaveAsSuspect({.program_key = Text(own_.program_key.view()),
                            .program = Text(own_.program.view()),
                            .library = Text(candidate.library.view()),
                            .ended_runs = CountOwnRunsEndedIn(candidate.library),
                            .failure_text = Text(skipped.failure_text.view()),
                            .timed_out = skipped.timed_out});
      names.AppendFormat("{}{}, which {}", {names.empty() ? "" : ", and ", library.DisplayName(),
                                            skipped.failure_text});
    }
    if (!names.empty()) WarnOfSkipped(names);
  }

  // A helper process has none of the program's own libraries, so it cannot reproduce a clash
  // between them and a driver. The guard therefore only warns, and skips nothing.
  void WarnOfClash() const {
    const Library* library = FindLibrary(own_.library);
    if (library == nullptr) return;
    WarnUser(
        Format("the last {} runs of this program ended inside {}, which starts well in a "
               "process of its own. Run cldoctor.",
               {own_.ended_runs, library->DisplayName()}));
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
    return Log(LogLevel::kInfo, "the guard is off: this loader has no helper process");

  const bool always = settings.Is(Setting::kGuard, "always");
  may_use_helper = true;
  timeout_seconds = settings.GuardTimeoutSeconds();
  if (always && timeout_seconds == 0) timeout_seconds = kDefaultTimeoutSeconds;

  const SuspectStore store(StateFolder::OpenOrMake());
  if (!store.usable()) Log(LogLevel::kInfo, "the guard has no folder for its mark files");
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
  Log(LogLevel::kInfo, "asking {} for devices in a helper process", {library});
  const HelperResult result =
      HelperRunner(libraries, options, std::move(command)).Test(alone, timeout_seconds);
  if (result.kind == HelperResult::Kind::kTimedOut) {
    WarnOfSkipped(Format("{}, which hangs", {library}));
    return HelperFinding::kTimedOut;
  }
  // A driver that failed to load or to list its platforms was never asked for devices.
  const bool has_answered = result.kind == HelperResult::Kind::kPassed && result.platforms != 0 &&
                            !result.device_query_failed;
  return has_answered && result.devices == 0 ? HelperFinding::kNoDevice
                                             : HelperFinding::kMayHaveDevice;
}

}  // namespace switchyard::guard
