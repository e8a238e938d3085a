#include <windows.h>

#include "loader/os/unload.h"

namespace switchyard::os {
namespace {

constinit UnloadHandler unload_handler = nullptr;

}  // namespace

void CallAtUnload(UnloadHandler handler) { unload_handler = handler; }

}  // namespace switchyard::os

// The DLL has no C runtime, so this is its entry point. It does nothing on attach: drivers cannot
// be loaded under the loader lock.
extern "C" BOOL WINAPI DllMainCRTStartup(HINSTANCE /*module*/, DWORD reason, void* terminating) {
  using switchyard::os::unload_handler;
  if (reason == DLL_PROCESS_DETACH && unload_handler != nullptr) {
    unload_handler(/*may_close=*/terminating == nullptr);
  }
  return TRUE;
}

// The name that lld looks for, where GNU ld looks for the one above.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" BOOL WINAPI _DllMainCRTStartup(HINSTANCE module, DWORD reason, void* terminating) {
  return DllMainCRTStartup(module, reason, terminating);
}
