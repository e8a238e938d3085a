// A program with the loader linked in. It prints what the probe's step with_devices does.

#include <cstdio>

#include "loader/abi/opencl.h"
#include "tests/mocks/system.h"

int main() {
  cl_platform_id platforms[8];
  cl_uint count = 0;
  clGetPlatformIDs(8, platforms, &count);
  char line[512] = " ";
  int size = 0;
  for (cl_uint index = 0; index < count && index < 8; ++index) {
    cl_uint devices = 0;
    char name[32] = "";
    clGetDeviceIDs(platforms[index], CL_DEVICE_TYPE_ALL, 0, nullptr, &devices);
    clGetPlatformInfo(platforms[index], CL_PLATFORM_NAME, sizeof(name), name, nullptr);
    if (devices != 0) size += std::snprintf(line + size, sizeof(line) - size, " %s", name);
  }
  switchyard::mock::Say("[%s]", line + 1);
  return 0;
}
