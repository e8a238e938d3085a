// Isolates the libraries that crash or hang. The libraries are tested together first. If that test
// run fails, the library that was running is tested alone, which tells a fault of its own from a
// conflict with another library.

#include "loader/guard/crash_isolator.h"

#include "loader/helper/conflict_rule.h"

namespace switchyard::guard {
namespace {

using Kind = HelperResult::Kind;

class CrashIsolator {
 public:
  CrashIsolator(HelperRunner& runner, uint32_t timeout_seconds)
      : runner_(runner), timeout_seconds_(timeout_seconds) {}

  // Most failures are caused by one library, which then also fails when it is tested alone.
  Isolation Run(LibrarySet library_set) {
    while (!library_set.empty() && !has_given_up_) {
      HelperResult result = Test(library_set, timeout_seconds_);
      if (result.kind == Kind::kPassed || has_given_up_) break;
      const size_t last = result.last_entered;
      if (result.failed() && library_set.size() > 1) {
        result =
            TestAlone(last, result.kind == Kind::kTimedOut ? RepeatTimeout() : timeout_seconds_);
      }
      if (result.kind == Kind::kPassed) {
        ResolveConflicts(library_set);
        break;
      }
      // The library is removed from the set even if it is not skipped. Otherwise every later helper
      // process would end in that library and never reach the others.
      if (result.failed()) Skip(last, result, /*only_with_others=*/false);
      library_set.Remove(std::ranges::find(library_set, last) - library_set.begin());
    }
    return std::move(isolation_);
  }

 private:
  // The user has already waited for one whole timeout. The second test run only confirms that the
  // hang happens again, so its timeout is shorter.
  uint32_t RepeatTimeout() const { return std::max(timeout_seconds_ / 4, 1U); }

  HelperResult Test(const LibrarySet& library_set, uint32_t timeout_seconds) {
    HelperResult result;
    if (!has_given_up_ && !library_set.empty()) result = runner_.Test(library_set, timeout_seconds);
    if (result.kind == Kind::kUnknown) has_given_up_ = true;
    if (result.kind != Kind::kPassed && !result.failed()) isolation_.rest_passed = false;
    return result;
  }

  HelperResult TestAlone(size_t index, uint32_t timeout_seconds) {
    LibrarySet alone;
    alone.Append(index);
    return Test(alone, timeout_seconds);
  }

  void Skip(size_t index, const HelperResult& result, bool only_with_others) {
    const bool timed_out = result.kind == Kind::kTimedOut;
    Text failure_text = timed_out ? Text("hangs") : Format("crashes ({})", {result.ending});
    if (only_with_others) failure_text.Append(" together with another driver or layer");
    isolation_.skipped.Append({index, timed_out, only_with_others, std::move(failure_text)});
  }

  // Tests each library alone, and then skips those that conflict with a library of higher rank.
  void ResolveConflicts(const LibrarySet& library_set) {
    Vector<helper::WorkingLibrary> working_libraries;
    for (const size_t index : library_set) {
      const HelperResult alone = TestAlone(index, timeout_seconds_);
      if (alone.failed()) Skip(index, alone, /*only_with_others=*/false);
      if (alone.kind == Kind::kPassed) working_libraries.Append({index, alone.gpus, alone.devices});
    }
    helper::KeepWhatWorksTogether(working_libraries, [&](const LibrarySet& together, size_t added) {
      const HelperResult result = Test(together, timeout_seconds_);
      if (result.failed()) Skip(added, result, /*only_with_others=*/true);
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
