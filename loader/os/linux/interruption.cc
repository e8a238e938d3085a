// Detects interrupted work on Linux by running the work through pthread_once, the one function that
// the C library itself cleans up after. The library resets the control variable if the thread is
// cancelled. glibc also resets it after an exception or a longjmp out of the work.

#include "loader/os/interruption.h"

#include <pthread.h>

// The reference is weak because before glibc 2.34 pthread_once is in libpthread, which every
// start-up would otherwise have to load. A program that has threads has libpthread already.
#pragma weak pthread_once

#include "loader/base/compiler.h"

namespace switchyard::os {
namespace {

constinit pthread_once_t control = PTHREAD_ONCE_INIT;

}  // namespace

void RunInterruptibleWork(void (*work)()) {
  if (&pthread_once == nullptr) return work();
  AtomicStore<kRelaxed>(control, PTHREAD_ONCE_INIT);
  pthread_once(&control, work);
}

bool WasInterrupted() {
  return &pthread_once != nullptr && AtomicLoad<kAcquire>(control) == PTHREAD_ONCE_INIT;
}

}  // namespace switchyard::os
