// Who does start-up, and who waits for it.

#ifndef SWITCHYARD_LOADER_RUNTIME_START_UP_H_
#define SWITCHYARD_LOADER_RUNTIME_START_UP_H_

#include <cstdint>

namespace switchyard {

enum class StartState : uint8_t {
  // In these three, the caller does the work.
  kNotStarted,
  kLeftByFork,   // This process was forked midway, and has no thread that could finish.
  kInterrupted,  // The thread was cancelled, or a driver threw or jumped out.

  kRunningOnThisThread,  // A driver calls back. It goes on with the platforms so far.
  kRunningElsewhere,     // The caller waits.
  kDone,
};

bool HasStarted();

// Calls `work` if it is this caller's turn, with one of the first three states. On return start-up
// is done, or is running further up this thread's stack.
void StartUp(void (*work)(StartState state, void* context), void* context);

// For a driver that starts later, on demand. It waits until no other thread is starting anything,
// and then calls `work` with any state but the last two.
void RunInTurn(void (*work)(StartState state, void* context), void* context);

// For a child of the guard: start-up counts as running on this thread from now on.
void AdoptStartUp();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_RUNTIME_START_UP_H_
