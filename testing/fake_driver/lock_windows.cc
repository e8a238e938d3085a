#include <windows.h>

#include "testing/fake_driver/lock.h"

namespace switchyard::fake {
namespace {

SRWLOCK mutex = SRWLOCK_INIT;
CONDITION_VARIABLE condition = CONDITION_VARIABLE_INIT;

}  // namespace

void Lock() { AcquireSRWLockExclusive(&mutex); }
void Unlock() { ReleaseSRWLockExclusive(&mutex); }
void SleepUnlocked() { SleepConditionVariableSRW(&condition, &mutex, INFINITE, 0); }
void WakeAll() { WakeAllConditionVariable(&condition); }

}  // namespace switchyard::fake
