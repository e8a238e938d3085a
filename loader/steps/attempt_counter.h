// AttemptCounter limits how often a step of start-up, such as loading a driver, is retried after it
// failed to return. The step may not be at fault, because its thread may have been cancelled. So a
// second attempt is allowed, but not a third.

#ifndef SWITCHYARD_LOADER_STEPS_ATTEMPT_COUNTER_H_
#define SWITCHYARD_LOADER_STEPS_ATTEMPT_COUNTER_H_

#include <cstdint>

#include "loader/os/process.h"

namespace switchyard {

inline constexpr char kInterruptedTwice[] = "its start was interrupted twice";

// Only the holder of the start-up lock may use this.
class AttemptCounter {
 public:
  enum class Attempt : uint8_t {
    kFirst,
    kAfterInterruption,
    kAfterFork,  // The first attempt was in the parent, whose thread may have left locks held.
    kRefused,
  };

  Attempt Begin() {
    if (unfinished_ == 2) return Attempt::kRefused;
    if (unfinished_++ == 0) {
      process_ = os::ProcessId();
      return Attempt::kFirst;
    }
    return process_ == os::ProcessId() ? Attempt::kAfterInterruption : Attempt::kAfterFork;
  }

  void Finish() { unfinished_ = 0; }

 private:
  uint32_t process_ = 0;
  uint8_t unfinished_ = 0;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_STEPS_ATTEMPT_COUNTER_H_
