// Implements unload.h for OpenCL.dll with a DllMain, which Windows tells whether the process is
// exiting.

#include <windows.h>

#include "loader/os/unload.h"

namespace switchyard::os {
namespace {

constinit UnloadHandler unload_handler = nullptr;

}  // namespace

void CallAtUnload(UnloadHandler handler) { unload_handler = handler; }

}  // namespace switchyard::os

// DllMain does nothing on attach, because drivers cannot be loaded under Windows' loader lock.
extern "C" BOOL WINAPI DllMain(HINSTANCE /*module*/, DWORD reason, void* terminating) {
  using switchyard::os::unload_handler;
  if (reason == DLL_PROCESS_DETACH && unload_handler != nullptr) {
    unload_handler(/*may_close=*/terminating == nullptr);
  }
  return TRUE;
}
