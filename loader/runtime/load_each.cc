#include "loader/runtime/load_each.h"

namespace switchyard {

void LogOutcome(const Candidate& candidate) {
  if (!IsLogging(LogLevel::kError)) return;
  const Outcome& outcome = candidate.outcome;
  const LogLevel fault =
      outcome.verdict == Verdict::kNoPlatforms ? LogLevel::kWarn : LogLevel::kError;
  Log(outcome.IsFault() ? fault : LogLevel::kInfo, "{} ({}): {}{}{}",
      {candidate.source, candidate.library, NameOf(outcome.verdict),
       outcome.detail.empty() ? "" : ": ", outcome.detail});
}

}  // namespace switchyard
