// A library that uses OpenCL while it is loaded or unloaded: under DllMain, on Windows.

#include "loader/abi/dispatch_table.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

void (*last_words)() = nullptr;

[[gnu::constructor]] void OnLoad() {
  if (GetVariable("CLIENT_CALLS_FIRST") == nullptr) return;
  cl_uint count = 0;
  Find<clGetPlatformIDs_t>(Open(GetVariable("PROBE_LIBRARY")), "clGetPlatformIDs")(0, nullptr,
                                                                                   &count);
  Say("client: saw %u platforms", count);
}

[[gnu::destructor]] void OnUnload() {
  if (last_words != nullptr) last_words();
}

}  // namespace

extern "C" SWITCHYARD_EXPORT void CallOnUnload(void (*function)()) { last_words = function; }

}  // namespace switchyard::mock
