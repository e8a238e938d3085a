// Calls enableOpenCL and loadOpenCLPointer in Android's Pixel libraries, and notes when this thread
// is inside one of those calls.

// For nanosleep.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <dlfcn.h>
#include <time.h>

#include "loader/optional/pixel_protocol.h"

static SWITCHYARD_THREAD_LOCAL bool is_in_library;

// enableOpenCL is not documented as thread-safe, so only one thread at a time calls it. The wait
// has a limit, because enableOpenCL may itself be waiting for this thread. That can happen if the
// library started this thread, or if this thread is in a constructor and so holds the dynamic
// linker's lock.
static bool EnableOnce(uintptr_t enable) {
  enum { kMostPauses = 5000 };
  static const struct timespec kPause = {0, 1000000};
  static uintptr_t is_locked, last_called;
  for (int pauses = 0; !SwitchyardAtomicReplace(&is_locked, 0, 1); ++pauses) {
    if (pauses == kMostPauses) return false;
    nanosleep(&kPause, NULL);
  }
  if (last_called != enable) {
    is_in_library = true;
    ((void (*)(void))enable)();
    is_in_library = false;
    last_called = enable;
  }
  SwitchyardAtomicStore(&is_locked, 0);
  return true;
}

bool SwitchyardEnablePixelLibrary(void* handle, uintptr_t* lookup) {
  const uintptr_t enable = (uintptr_t)dlsym(handle, "enableOpenCL");
  *lookup = enable != 0 ? (uintptr_t)dlsym(handle, "loadOpenCLPointer") : 0;
  return *lookup == 0 || EnableOnce(enable);
}

uintptr_t SwitchyardCallPixelLookup(uintptr_t lookup, const char* name) {
  is_in_library = true;
  void* function = ((void* (*)(const char*))lookup)(name);
  is_in_library = false;
  return (uintptr_t)function;
}

bool SwitchyardIsInPixelLibrary(void) { return is_in_library; }
