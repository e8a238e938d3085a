// Reads the suspects that the loader's guard has stored (libraries in which a program ended), and
// compares each with cldoctor's own test of the same library.

#include "tools/cldoctor/diagnosis/guard_review.h"

#include <tuple>

#include "loader/guard/suspects.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {
namespace {

using State = SkippedByGuard::State;

// Returns the entry for `library`, or null if cldoctor has not tested that library.
const Entry* FindTried(std::string_view library, const Found& drivers, const Found& layers) {
  for (const Found* found : {&drivers, &layers}) {
    for (const Entry& entry : found->entries) {
      const LoadStatus status = entry.result.status;
      const bool was_tried = status != LoadStatus::kFiltered && status != LoadStatus::kDuplicate;
      if (was_tried && entry.library == library) return &entry;
    }
  }
  return nullptr;
}

// A program whose settings disable a library never tests it again, so the stored suspect is never
// removed. Such a suspect should not be reported.
bool IsDisabledFor(const Text& program, const Entry& entry, const Text& loader_path) {
  const Settings settings = SettingsOf({ToString(program)}, loader_path);
  return entry.Matches(settings.Get(Setting::kDriversDisable)) ||
         entry.Matches(settings.Get(Setting::kLayersDisable));
}

SkippedByGuard Describe(const Suspect& suspect, const Entry* entry) {
  State state = State::kNotTried;
  if (entry != nullptr) state = entry->result.IsFatal() ? State::kConfirmed : State::kWorksNow;
  return {.program = ToString(suspect.program),
          .library = ToString(suspect.library),
          .status = suspect.timed_out ? LoadStatus::kTimedOut : LoadStatus::kCrashed,
          .detail = suspect.IsClash() ? fmt::format("ended the last {} runs", suspect.ended_runs)
                                      : ToString(suspect.failure_text),
          .state = state,
          .is_clash = suspect.IsClash()};
}

}  // namespace

GuardReview ReviewSuspects(const Found& drivers, const Found& layers, const Text& loader_path) {
  GuardReview review;
  const SuspectStore store(StateFolder::OpenIfPresent());
  for (const Suspect& suspect : store.Collect()) {
    const Entry* entry = FindTried(suspect.library, drivers, layers);
    if (os::IsAbsolute(suspect.library) && !os::MayExist(suspect.library.c_str())) {
      store.Remove(suspect);
      continue;
    }
    review.has_suspect = review.has_suspect || (entry != nullptr && !suspect.is_history);
    if (!suspect.WasSkipped() && !suspect.IsClash()) continue;
    if (entry != nullptr && IsDisabledFor(suspect.program, *entry, loader_path)) continue;
    review.skipped.push_back(Describe(suspect, entry));
  }

  // A program has a separate suspect for each set of libraries that it has run with. Report each
  // pair of program and library once.
  const auto key = [](const SkippedByGuard& skipped) {
    return std::tie(skipped.program, skipped.library);
  };
  std::ranges::sort(review.skipped, {}, key);
  const auto repeats = std::ranges::unique(review.skipped, {}, key);
  review.skipped.erase(repeats.begin(), repeats.end());
  return review;
}

}  // namespace switchyard::doctor
