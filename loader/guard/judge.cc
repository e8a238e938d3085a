#include "loader/guard/judge.h"

#include "loader/base/log.h"

namespace switchyard {
namespace {

using Kind = TryResult::Kind;

class Court {
 public:
  Court(const TryOptions& options, Vector<Hold>& holds) : options_(options), holds_(holds) {}

  // Most failures are one suspect's own, and then it fails alone too.
  bool Run(Vector<Suspect>& suspects) {
    while (!suspects.empty()) {
      const TryResult together = Try(suspects, /*is_second=*/false);
      if (!together.failed()) return together.kind == Kind::kLived;
      const Suspect blamed = suspects[together.culprit];
      TryResult alone = Try(Only(blamed), /*is_second=*/together.kind == Kind::kHung);
      if (alone.kind == Kind::kUnknown) return false;
      if (alone.kind == Kind::kLived) return SettleClash(suspects);
      Convict(blamed, std::move(alone), /*only_with_others=*/false);
      suspects.Remove(together.culprit);
    }
    return true;
  }

 private:
  struct Ranked {
    Suspect suspect;
    uint32_t gpus;
    uint32_t devices;
  };

  static Vector<Suspect> Only(const Suspect& suspect) {
    Vector<Suspect> list;
    list.Append(suspect);
    return list;
  }

  // The first try has shown a hang for the whole timeout. The second only shows that it was no
  // accident, and the user has waited long already.
  TryResult Try(const Vector<Suspect>& suspects, bool is_second) const {
    TryOptions options = options_;
    if (is_second) options.timeout_milliseconds = std::max(options.timeout_milliseconds / 4, 1000U);
    // A fork may catch another thread at a bad moment.
    constexpr int kMostAttempts = 3;
    TryResult result;
    for (int count = 0; count < kMostAttempts && result.kind == Kind::kUnknown; ++count) {
      if (!suspects.empty()) result = TryInChild(suspects, options);
    }
    return result;
  }

  TryResult TryTwice(const Vector<Suspect>& suspects) const {
    TryResult first = Try(suspects, /*is_second=*/false);
    return first.failed() ? Try(suspects, /*is_second=*/true) : std::move(first);
  }

  void Convict(const Suspect& suspect, TryResult result, bool only_with_others) {
    const Verdict verdict = result.kind == Kind::kHung ? Verdict::kTimedOut : Verdict::kCrashed;
    holds_.Append({Text(suspect.library->view()), StampOf(*suspect.library), verdict,
                   only_with_others, std::move(result.ending)});
  }

  // The child may die in the innocent one of a pair. So this takes in the drivers with the most
  // GPUs first, and leaves out each suspect with which those so far no longer start.
  bool SettleClash(const Vector<Suspect>& suspects) {
    Vector<Ranked> ranking;
    for (const Suspect& suspect : suspects) {
      TryResult alone = suspect.is_layer ? TryResult{Kind::kLived} : TryTwice(Only(suspect));
      if (alone.kind == Kind::kUnknown) return false;
      if (alone.failed()) {
        Convict(suspect, std::move(alone), /*only_with_others=*/false);
        continue;
      }
      const auto has_more = [](const Ranked& left, const Ranked& right) {
        return left.gpus != right.gpus ? left.gpus > right.gpus : left.devices > right.devices;
      };
      if (!ranking.InsertSorted({suspect, alone.gpus, alone.devices}, has_more)) return false;
    }
    Vector<Suspect> kept;
    for (const Ranked& next : ranking) {
      // A clash depends on the order, so they are tried in the order in which they will load.
      const auto loads_before = [](const Suspect& left, const Suspect& right) {
        return left.place < right.place;
      };
      const Suspect* added = kept.InsertSorted(next.suspect, loads_before);
      if (added == nullptr) return false;
      TryResult result = TryTwice(kept);
      if (result.kind == Kind::kUnknown) return false;
      if (result.kind == Kind::kLived) continue;
      Convict(next.suspect, std::move(result), /*only_with_others=*/true);
      kept.Remove(added - kept.begin());
    }
    return true;
  }

  const TryOptions& options_;
  Vector<Hold>& holds_;
};

}  // namespace

bool Judge(Vector<Suspect> suspects, const TryOptions& options, Vector<Hold>& holds) {
  Log(LogLevel::kInfo, "the guard tries {} drivers and layers in a child", {suspects.size()});
  const bool is_settled = Court(options, holds).Run(suspects);
  if (!is_settled) Log(LogLevel::kWarn, "the guard's child told nothing, so start-up goes on");
  return is_settled;
}

}  // namespace switchyard
