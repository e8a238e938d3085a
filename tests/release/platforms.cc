// Prints the number of platforms. The C++ bindings need std::mutex, which Debian's mingw with
// Windows threads lacks.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <iostream>

int main() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::cout << count;
  return 0;
}
