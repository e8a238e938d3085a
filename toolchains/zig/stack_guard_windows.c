// The canary of -fstack-protector. zig's own is the same in every process.

#define _CRT_RAND_S
#include <stdint.h>
#include <stdlib.h>

uintptr_t __stack_chk_guard;

// It must run before the program's own constructors, which have the priorities from 101.
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
__attribute__((constructor(0))) static void ChooseCanary(void) {
  unsigned high = 0;
  unsigned low = 0;
  if (rand_s(&high) != 0 || rand_s(&low) != 0) abort();
  __stack_chk_guard = (uintptr_t)((uint64_t)high << 32 | low);
}
