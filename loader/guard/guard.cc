#include "loader/guard/guard.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/guard/judge.h"
#include "loader/guard/marks.h"
#include "loader/os/process.h"
#include "loader/os/records.h"

namespace switchyard {
namespace {

// Those that would be loaded, in order.
struct Candidates {
  Vector<Candidate*> all;
  size_t drivers = 0;  // The rest are layers.
};

const Hold* FindHold(const Vector<Hold>& holds, const Text& library) {
  for (const Hold& hold : holds) {
    if (hold.library.view() == library.view()) return &hold;
  }
  return nullptr;
}

// A verdict lapses when any of this changes. It is two digests: of the files, and of the libraries
// that are in this process. One interpreter runs many programs, and only the second tells them
// apart.
Text CircumstancesOf(const Candidates& candidates) {
  Text facts;
  os::AppendBootStamp(facts);
  os::AppendProgramStamp(facts);
  for (const Candidate* candidate : candidates.all) {
    AppendFields({candidate->library, StampOf(candidate->library)}, facts);
  }
  Text libraries;
  os::AppendLoadedLibraries(libraries);
  Text digests = DigestOf(facts);
  digests.Append(DigestOf(libraries));
  return facts.failed() || libraries.failed() ? Text() : std::move(digests);
}

// Another program's verdict is cause to try, and never to hide.
bool FailsElsewhere(const VerdictStore& store, const Vector<Text>& keys, std::string_view own_key,
                    const Candidates& candidates) {
  for (const Text& key : keys) {
    if (key.view() == own_key) continue;
    const ProgramVerdict verdict = store.Load(key);
    if (verdict.circumstances.empty()) continue;
    for (const Candidate* candidate : candidates.all) {
      const Hold* hold = FindHold(verdict.holds, candidate->library);
      if (hold != nullptr && hold->stamp.view() == StampOf(candidate->library).view()) return true;
    }
  }
  return false;
}

Vector<Suspect> SuspectsAmong(const Candidates& candidates, const Vector<Hold>& holds) {
  Vector<Suspect> suspects;
  for (size_t place = 0; place < candidates.all.size(); ++place) {
    const Text& library = candidates.all[place]->library;
    if (FindHold(holds, library) != nullptr || os::ChildWouldInherit(library.c_str())) continue;
    suspects.Append({&library, place, place >= candidates.drivers});
  }
  return suspects;
}

// The loader's one exception to silence.
void Apply(const Vector<Hold>& holds, const Candidates& candidates) {
  Text names;
  for (Candidate* candidate : candidates.all) {
    const Hold* hold = FindHold(holds, candidate->library);
    if (hold == nullptr) continue;
    const Text fate = hold->Describe();
    candidate->outcome = {Verdict::kHeldBack, Format("in a child it {}", {fate})};
    names.AppendFormat("{}{}, which {}",
                       {names.empty() ? "" : ", and ",
                        candidate->from_manifest ? candidate->source : candidate->library, fate});
  }
  if (names.empty()) return;
  Text line("switchyard: OpenCL goes on without ");
  AppendPrintable(names, line);
  line.Append(". Run cldoctor.\n");
  os::WriteLogLine(line);
}

class Guard {
 public:
  Guard(const Settings& settings, os::ChildWork* work, const Candidates& candidates, Text folder)
      : candidates_(candidates),
        folder_(std::move(folder)),
        options_{work, settings.GuardTimeoutSeconds() * 1000,
                 !settings.Get(Setting::kAssumeIcdExtension).empty(),
                 settings.IsOn(Setting::kLegacyTermination)} {}

  // With no folder it reads and writes nothing.
  void Run(bool always) {
    // A program that hangs still holds its mark, so an old one counts too.
    const unsigned oldest_mark = 3 * (options_.timeout_milliseconds / 1000);
    // In this order, since whoever settles a doubt saves the verdict first.
    const bool has_doubt = !folder_.empty() && CollectDoubts(folder_, key_, oldest_mark);
    if (!folder_.empty()) keys_ = store_.Keys();
    if (always || has_doubt || !keys_.empty()) Decide(always || has_doubt);
    EnableMarks(folder_, key_);
  }

 private:
  void Decide(bool must_try) {
    ProgramVerdict known = keys_.empty() ? ProgramVerdict() : store_.Load(key_);
    ProgramVerdict now = {Text(program_.view()), CircumstancesOf(candidates_)};
    const bool is_current =
        !now.circumstances.empty() && known.circumstances.view() == now.circumstances.view();
    if (is_current && !must_try) return Apply(known.holds, candidates_);

    const bool fails_elsewhere = FailsElsewhere(store_, keys_, key_, candidates_);
    const auto was_held = [&](const Candidate* candidate) {
      return FindHold(known.holds, candidate->library) != nullptr;
    };
    const bool failed_here = std::ranges::any_of(candidates_.all, was_held);
    if (!must_try && !fails_elsewhere && !failed_here) {
      // It only spared this program a try, and nothing calls for one any more.
      if (!known.program.empty() && known.holds.empty()) store_.Remove(key_);
      return;
    }

    // To see a hang again would cost the whole timeout, and a program's libraries may well differ
    // from one run to the next.
    const bool has_same_files =
        !now.circumstances.empty() &&
        StartsWith(known.circumstances, Head(now.circumstances, kDigestSize));
    for (Hold& hold : known.holds) {
      if (has_same_files && hold.verdict == Verdict::kTimedOut) now.holds.Append(std::move(hold));
    }
    const bool is_settled = Judge(SuspectsAmong(candidates_, now.holds), options_, now.holds);
    if (!is_settled && is_current) {
      // What was shown before still stands.
      now = store_.Load(key_);
    }
    if (!folder_.empty()) Keep(now, is_settled, fails_elsewhere);
    Apply(now.holds, candidates_);
  }

  void Keep(const ProgramVerdict& verdict, bool is_settled, bool fails_elsewhere) const {
    if (!verdict.holds.empty() || fails_elsewhere) {
      // If the verdict cannot be kept, the doubt makes the next start try again.
      if (!store_.Save(verdict) && !verdict.holds.empty()) return;
    } else if (is_settled && !keys_.empty()) {
      store_.Remove(key_);
    }
    ClearDoubt(folder_, key_);
  }

  const Candidates& candidates_;
  const Text folder_;
  const TryOptions options_;
  const Text program_ = os::ProgramPath();
  const Text key_ = KeyOf(program_);
  const VerdictStore store_;
  Vector<Text> keys_;
};

}  // namespace

void HoldBackWhatFails(const Settings& settings, os::ChildWork* work, Search& drivers,
                       Search& layers) {
  if (settings.Is(Setting::kGuard, "off")) return;
  const bool always = settings.Is(Setting::kGuard, "always");
  // A set-uid process takes no record from the user, and leaves none.
  Text folder = os::kIsWindows || !settings.privileged() ? os::RuntimeFolder() : Text();
  if (folder.empty() && !always) return;

  Candidates candidates;
  for (Search* search : {&drivers, &layers}) {
    for (Candidate& candidate : search->candidates) {
      if (candidate.outcome.untried() && candidates.all.Append(&candidate) == nullptr) return;
    }
    if (search == &drivers) candidates.drivers = candidates.all.size();
  }
  if (candidates.all.empty()) return;
  if (!os::MayStartChild()) return Log(LogLevel::kInfo, "the guard is off: it can start no child");
  if (!folder.empty() && !os::MakeOwnFolder(folder, os::Parents::kMustExist)) {
    Log(LogLevel::kInfo, "the guard cannot use {}", {folder});
    if (!always) return;
    folder.Truncate(0);
  }
  Guard(settings, work, candidates, std::move(folder)).Run(always);
}

}  // namespace switchyard
