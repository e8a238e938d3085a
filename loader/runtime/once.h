#ifndef SWITCHYARD_LOADER_RUNTIME_ONCE_H_
#define SWITCHYARD_LOADER_RUNTIME_ONCE_H_

#include <cstdint>

#include "loader/os/process.h"

namespace switchyard {

// Work that happens once. Unlike the system's once, it lets the working thread back in, since
// drivers call the loader while they load. The wait is rare and short, so it polls, and needs no
// thread library.
class Once {
 public:
  bool done() const { return __atomic_load_n(&state_, __ATOMIC_ACQUIRE) == kDone; }

  // True for the one caller that must do the work and then call Finish. Other threads wait.
  bool Begin() {
    const uintptr_t self = os::ThreadId();
    uintptr_t state = kNotStarted;
    if (__atomic_compare_exchange_n(&state_, &state, self, /*weak=*/false, __ATOMIC_ACQUIRE,
                                    __ATOMIC_ACQUIRE)) {
      return true;
    }
    while (state != self && !done()) os::SleepBriefly();
    return false;
  }

  void Finish() { __atomic_store_n(&state_, kDone, __ATOMIC_RELEASE); }

 private:
  static constexpr uintptr_t kNotStarted = 0;
  static constexpr uintptr_t kDone = 1;

  // Any other value is the working thread. Not std::atomic, whose hardened form needs the C++
  // runtime.
  uintptr_t state_ = kNotStarted;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_ONCE_H_
