#include "tools/cldoctor/diagnosis/held_back.h"

#include <tuple>

#include "loader/guard/suspicions.h"
#include "tools/cldoctor/system/settings.h"

namespace switchyard::doctor {
namespace {

using State = HeldBack::State;

// Null if we have not tried that library.
const Entry* FindTried(std::string_view library, const Found& drivers, const Found& layers) {
  for (const Found* found : {&drivers, &layers}) {
    for (const Entry& entry : found->entries) {
      const Verdict verdict = entry.result.verdict;
      const bool was_tried = verdict != Verdict::kFiltered && verdict != Verdict::kDuplicate;
      if (was_tried && entry.library == library) return &entry;
    }
  }
  return nullptr;
}

// A program that no longer loads a library never gets to drop its suspicion.
bool IsDisabledFor(const Text& program, const Entry& entry, const Text& loader_path) {
  const Settings settings = SettingsOf({ToString(program)}, loader_path);
  return entry.Matches(settings.Get(Setting::kDriversDisable)) ||
         entry.Matches(settings.Get(Setting::kLayersDisable));
}

HeldBack Describe(const Suspicion& suspicion, const Entry* entry) {
  State state = State::kNotTried;
  if (entry != nullptr) state = entry->result.IsFatal() ? State::kConfirmed : State::kWorksNow;
  return {.program = ToString(suspicion.program),
          .library = ToString(suspicion.library),
          .verdict = suspicion.timed_out ? Verdict::kTimedOut : Verdict::kCrashed,
          .detail = suspicion.IsClash() ? fmt::format("ended the last {} runs", suspicion.endings)
                                        : ToString(suspicion.fate),
          .state = state,
          .is_clash = suspicion.IsClash()};
}

}  // namespace

GuardReview ReviewSuspicions(const Found& drivers, const Found& layers, const Text& loader_path) {
  GuardReview review;
  const SuspicionStore store(StateFolder::OpenIfPresent());
  for (const Suspicion& suspicion : store.Collect()) {
    const Entry* entry = FindTried(suspicion.library, drivers, layers);
    if (os::IsAbsolute(suspicion.library) && !os::MayExist(suspicion.library.c_str())) {
      store.Remove(suspicion);
      continue;
    }
    review.has_suspect = review.has_suspect || (entry != nullptr && !suspicion.is_history);
    if (!suspicion.WasSkipped() && !suspicion.IsClash()) continue;
    if (entry != nullptr && IsDisabledFor(suspicion.program, *entry, loader_path)) continue;
    review.held_back.push_back(Describe(suspicion, entry));
  }

  // One program has a suspicion for each set of libraries that it has run with.
  const auto key = [](const HeldBack& held) { return std::tie(held.program, held.library); };
  std::ranges::sort(review.held_back, {}, key);
  const auto repeats = std::ranges::unique(review.held_back, {}, key);
  review.held_back.erase(repeats.begin(), repeats.end());
  return review;
}

}  // namespace switchyard::doctor
