// A DLL that holds the static loader and has a DllMain of its own.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <windows.h>

BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void* reserved) {
  (void)module, (void)reason, (void)reserved;
  return TRUE;
}

__declspec(dllexport) int CountPlatforms(void) {
  cl_uint count = 0;
  clGetPlatformIDs(0, NULL, &count);
  return (int)count;
}
