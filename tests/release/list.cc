// Prints the platforms' names, through the C++ bindings.

#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <cstdio>

int main() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::printf("C++:");
  for (const cl::Platform& platform : platforms)
    std::printf(" %s", platform.getInfo<CL_PLATFORM_NAME>().c_str());
  return 0;
}
