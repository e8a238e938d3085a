#include "loader/guard/crash_isolator.h"

#include "loader/helper/conflict_rule.h"

namespace switchyard::guard {
namespace {

using Kind = HelperResult::Kind;

class CrashIsolator {
 public:
  CrashIsolator(HelperRunner& runner, uint32_t timeout_seconds)
      : runner_(runner), timeout_seconds_(timeout_seconds) {}

  // Most failures are one library's own, and then it fails alone too.
  Isolation Run(LibrarySet library_set) {
    while (!library_set.empty() && !has_given_up_) {
      HelperResult result = Try(library_set, timeout_seconds_);
      if (result.kind == Kind::kPassed || has_given_up_) break;
      const size_t last = result.last_entered;
      if (result.failed() && library_set.size() > 1) {
        result =
            TryAlone(last, result.kind == Kind::kTimedOut ? RepeatTimeout() : timeout_seconds_);
      }
      if (result.kind == Kind::kPassed) {
        ResolveClash(library_set);
        break;
      }
      // Even if it is not skipped, it would keep every helper from reaching the others.
      if (result.failed()) Skip(last, result, /*only_with_others=*/false);
      library_set.Remove(std::ranges::find(library_set, last) - library_set.begin());
    }
    return std::move(isolation_);
  }

 private:
  // The user has waited for a whole timeout already. A repeat only shows that it was no accident.
  uint32_t RepeatTimeout() const { return std::max(timeout_seconds_ / 4, 1U); }

  HelperResult Try(const LibrarySet& library_set, uint32_t timeout_seconds) {
    HelperResult result;
    if (!has_given_up_ && !library_set.empty()) result = runner_.Try(library_set, timeout_seconds);
    if (result.kind == Kind::kUnknown) has_given_up_ = true;
    if (result.kind != Kind::kPassed && !result.failed()) isolation_.rest_passed = false;
    return result;
  }

  HelperResult TryAlone(size_t place, uint32_t timeout_seconds) {
    LibrarySet alone;
    alone.Append(place);
    return Try(alone, timeout_seconds);
  }

  void Skip(size_t place, const HelperResult& result, bool only_with_others) {
    const bool timed_out = result.kind == Kind::kTimedOut;
    Text fate = timed_out ? Text("hangs") : Format("crashes ({})", {result.ending});
    if (only_with_others) fate.Append(" together with another driver or layer");
    isolation_.skipped.Append({place, timed_out, only_with_others, std::move(fate)});
  }

  void ResolveClash(const LibrarySet& library_set) {
    Vector<helper::WorkingLibrary> contenders;
    for (const size_t place : library_set) {
      const HelperResult alone = TryAlone(place, timeout_seconds_);
      if (alone.failed()) Skip(place, alone, /*only_with_others=*/false);
      if (alone.kind == Kind::kPassed) contenders.Append({place, alone.gpus, alone.devices});
    }
    helper::KeepWhatWorksTogether(contenders, [&](const LibrarySet& together, size_t newcomer) {
      const HelperResult result = Try(together, timeout_seconds_);
      if (result.failed()) Skip(newcomer, result, /*only_with_others=*/true);
      return result.kind == Kind::kPassed;
    });
  }

  HelperRunner& runner_;
  const uint32_t timeout_seconds_;
  Isolation isolation_;
  bool has_given_up_ = false;
};

}  // namespace

Isolation IsolateFailures(HelperRunner& runner, LibrarySet library_set, uint32_t timeout_seconds) {
  return CrashIsolator(runner, timeout_seconds).Run(std::move(library_set));
}

}  // namespace switchyard::guard
