// A library that uses OpenCL while it is being loaded or unloaded, which on Windows is inside
// DllMain. It also imitates a runtime library that a program and a driver share.

#include "loader/abi/dispatch_table.h"
#include "tests/mocks/system.h"

#ifndef _WIN32
#include <sys/mman.h>
#endif

namespace switchyard::mock {
namespace {

void (*unload_callback)() = nullptr;

[[gnu::constructor]] void OnLoad() {
  if (GetVariable("CLIENT_CALLS_FIRST") == nullptr) return;
  cl_uint count = 0;
  Find<clGetPlatformIDs_t>(Open(GetVariable("PROBE_LIBRARY")), "clGetPlatformIDs")(0, nullptr,
                                                                                   &count);
  Say("client: saw %u platforms", count);
}

[[gnu::destructor]] void OnUnload() {
  if (unload_callback != nullptr) unload_callback();
}

}  // namespace

extern "C" SWITCHYARD_EXPORT void CallOnUnload(void (*function)()) { unload_callback = function; }

// Uses memory that a forked child does not inherit, as a GPU's runtime does. Only Linux supports
// such memory.
extern "C" SWITCHYARD_EXPORT void UseRuntime() {
#ifdef MADV_DONTFORK
  static void* memory = nullptr;
  if (memory == nullptr) {
    memory = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(memory, 1, MADV_DONTFORK);
  }
  *static_cast<volatile char*>(memory) = 1;
#endif
}

}  // namespace switchyard::mock
