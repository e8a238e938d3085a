// Detects that a function will never return, because its thread was cancelled or because code that
// it called threw an exception or called longjmp. Without a C++ runtime, no destructor runs that
// could detect this.

#ifndef SWITCHYARD_LOADER_OS_INTERRUPTION_H_
#define SWITCHYARD_LOADER_OS_INTERRUPTION_H_

namespace switchyard::os {

// Calls `work`. Only one thread at a time may be inside this function.
void RunInterruptibleWork(void (*work)());

// Whether `work` has been interrupted. Any thread may call this, from when `work` has begun until
// it has returned.
bool WasInterrupted();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_INTERRUPTION_H_
