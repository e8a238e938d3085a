// Goes through a list of candidates, and logs what becomes of each.

#ifndef SWITCHYARD_LOADER_RUNTIME_LOAD_EACH_H_
#define SWITCHYARD_LOADER_RUNTIME_LOAD_EACH_H_

#include <cstdint>

#include "loader/base/limits.h"
#include "loader/base/log.h"
#include "loader/discovery/discovery.h"
#include "loader/os/process.h"

namespace switchyard {

inline uint32_t LogClock() { return IsLogging(LogLevel::kInfo) ? os::Microseconds() : 0; }

void LogOutcome(const Candidate& candidate);

// For each candidate of a list, how many attempts at start-up have ended inside it.
using Interruptions = uint8_t[kMaxCandidates];

// Calls load(candidate, index, is_second_chance) for each that nothing speaks against. One that was
// interrupted may be innocent, so it gets a second chance, but no third.
template <typename Load>
void LoadEach(Search& search, Interruptions& interruptions, Load load) {
  const Candidate* previous = nullptr;
  for (Candidate& candidate : search.candidates) {
    const auto index = static_cast<uint16_t>(&candidate - search.candidates.begin());
    candidate.SkipIfNeedlessFallback(previous);
    previous = &candidate;
    if (candidate.outcome.untried() && interruptions[index] >= 2) {
      candidate.outcome = {Verdict::kLoadFailed, Text("its start was interrupted twice")};
    } else if (candidate.outcome.untried()) {
      // If it crashes or hangs, this is the last line and names it.
      Log(LogLevel::kInfo, "loading {}", {candidate.library});
      const uint32_t began = LogClock();
      candidate.outcome = load(candidate, index, interruptions[index]++ != 0);
      interruptions[index] = 0;
      Log(LogLevel::kDebug, "that took {} us", {LogClock() - began});
    }
    LogOutcome(candidate);
  }
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_LOAD_EACH_H_
