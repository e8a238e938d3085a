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
  bool done() const { return __atomic_load_n(&done_, __ATOMIC_ACQUIRE); }

  // True for the one caller that must do the work and then call Finish. Other threads wait.
  // A child that was forked midway has no working thread to wait for, and so begins again.
  bool Begin() {
    const uint32_t process = os::ProcessId();
    const uintptr_t thread = os::ThreadId();
    if (__atomic_exchange_n(&process_, process, __ATOMIC_ACQUIRE) != process && !done()) {
      __atomic_store_n(&thread_, thread, __ATOMIC_RELAXED);
      return true;
    }
    while (__atomic_load_n(&thread_, __ATOMIC_RELAXED) != thread && !done()) os::SleepBriefly();
    return false;
  }

  void Finish() { __atomic_store_n(&done_, true, __ATOMIC_RELEASE); }

 private:
  // Not std::atomic, whose hardened form needs the C++ runtime.
  bool done_ = false;
  uint32_t process_ = 0;
  uintptr_t thread_ = 0;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_ONCE_H_
