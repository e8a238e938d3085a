// The fake driver's only lock, and the only condition variable that its threads wait on.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_

namespace switchyard::fake {

void Lock();
void Unlock();

// Releases the lock until another thread calls WakeAll. It may also wake spuriously.
void SleepUnlocked();
void WakeAll();

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_LOCK_H_
