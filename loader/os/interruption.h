// Notices work that will never return: its thread was cancelled, or something that it called threw
// or jumped out of it. With no C++ runtime we have no destructor that could tell.

#ifndef SWITCHYARD_LOADER_OS_INTERRUPTION_H_
#define SWITCHYARD_LOADER_OS_INTERRUPTION_H_

namespace switchyard::os {

// Only one thread at a time may be in here.
void RunWatched(void (*work)());

// Any thread may ask, once the work has begun and until it has returned.
bool WasInterrupted();

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_INTERRUPTION_H_
