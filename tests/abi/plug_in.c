// A plug-in that does not choose its exports, so the linker exports every symbol that it can.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stddef.h>

cl_uint CountPlatforms(void) {
  cl_uint count = 0;
  clGetPlatformIDs(0, NULL, &count);
  return count;
}
