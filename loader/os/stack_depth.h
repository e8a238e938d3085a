// Tells from a thread's stack position whether the thread has left the function that it passed to
// RunInterruptibleWork. This is for systems that give no sign of an exception or a longjmp out of a
// function.

#ifndef SWITCHYARD_LOADER_OS_STACK_DEPTH_H_
#define SWITCHYARD_LOADER_OS_STACK_DEPTH_H_

#include <cstdint>

namespace switchyard::os {

// Whether `position` is too far up the stack to be inside the work that began at `start`.
// Start-up's own frames are larger than the margin here, so a driver that calls back into the
// loader is always further down.
constexpr bool IsOutsideWork(uintptr_t position, uintptr_t start) {
  constexpr uintptr_t kLeastDepthOfWork = 512;
  return position + kLeastDepthOfWork > start;
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_STACK_DEPTH_H_
