#include "tools/cldoctor/diagnosis/held_back.h"

#include <tuple>

#include "loader/guard/verdicts.h"
#include "loader/os/records.h"

namespace switchyard::doctor {
namespace {

using State = HeldBack::State;

bool WasTried(const Entry& entry) {
  return entry.result.verdict != Verdict::kFiltered && entry.result.verdict != Verdict::kDuplicate;
}

// Of two that fail together, the guard may hold back the other one than we blame.
State StateOf(const Hold& hold, const std::vector<const Entry*>& entries) {
  const auto fails_only_in_company = [](const Entry* entry) {
    return entry->result.IsFatal() && entry->alone.survival.ok();
  };
  for (const Entry* entry : entries) {
    if (entry->library != hold.library.view() || !WasTried(*entry)) continue;
    const bool fails =
        entry->result.IsFatal() ||
        (hold.only_with_others && std::ranges::any_of(entries, fails_only_in_company));
    return fails ? State::kConfirmed : State::kRetried;
  }
  return State::kNotTried;
}

}  // namespace

std::vector<HeldBack> ReviewVerdicts(const Found& drivers, const Found& layers) {
  std::vector<const Entry*> entries;
  for (const Found* found : {&drivers, &layers}) {
    for (const Entry& entry : found->entries) entries.push_back(&entry);
  }
  std::vector<HeldBack> held;
  const VerdictStore store;
  for (const Text& key : store.Keys()) {
    ProgramVerdict verdict = store.Load(key);
    const auto is_uninstalled = [&](const Hold& hold) {
      return StateOf(hold, entries) == State::kNotTried &&
             hold.stamp.view() != StampOf(hold.library).view();
    };
    if (!verdict.holds.empty() && std::ranges::all_of(verdict.holds, is_uninstalled)) {
      store.Remove(key);
      continue;
    }
    bool is_doubtful = false;
    for (const Hold& hold : verdict.holds) {
      held.push_back({ToString(verdict.program), ToString(hold.library), hold.verdict,
                      ToString(hold.Describe()), StateOf(hold, entries)});
      is_doubtful = is_doubtful || held.back().state == State::kRetried;
    }
    if (!is_doubtful || verdict.circumstances.empty()) continue;
    verdict.circumstances.Truncate(0);
    store.Save(verdict);
  }
  std::sort(held.begin(), held.end(), [](const HeldBack& left, const HeldBack& right) {
    return std::tie(left.program, left.library) < std::tie(right.program, right.library);
  });
  return held;
}

bool GuardIsActive(const Settings& settings) {
  return settings.Is(Setting::kGuard, "always") ||
         (!settings.Is(Setting::kGuard, "off") && os::IsOwnFolder(os::RuntimeFolder()));
}

}  // namespace switchyard::doctor
