// Implements unload.h with a destructor function. This is for ELF systems, and for the static
// library on Windows, which must not define a DllMain.

#include <cstdlib>

#include "loader/base/compiler.h"
#include "loader/os/unload.h"

namespace switchyard::os {
namespace {

// A destructor is not told whether the process is ending. glibc makes that harmless: before it
// runs destructors at exit it takes a reference to every library, so dlclose unloads none.
#ifdef __GLIBC__
constexpr bool kClosingAtExitDoesNothing = true;
#else
constexpr bool kClosingAtExitDoesNothing = false;
#endif

constinit UnloadHandler unload_handler = nullptr;

void OnUnload() {
  if (unload_handler != nullptr) unload_handler(kClosingAtExitDoesNothing);
}
SWITCHYARD_RUN_AT_EXIT(OnUnload);

}  // namespace

void CallAtUnload(UnloadHandler handler) { unload_handler = handler; }

}  // namespace switchyard::os
