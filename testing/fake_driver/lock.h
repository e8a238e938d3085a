// The driver's one lock, and the one condition that threads wait for.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_

namespace switchyard::fake {

void Lock();
void Unlock();

// Gives up the lock until another thread calls WakeAll. It may also return for no reason.
void SleepUnlocked();
void WakeAll();

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_
