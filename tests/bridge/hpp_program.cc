// A program on Khronos's C++ bindings. With these settings they call the functions of OpenCL 2.0
// and later, whatever the platform's version.

#undef CL_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 300
#define CL_HPP_ENABLE_EXCEPTIONS

#include <CL/opencl.hpp>
#include <cstdio>
#include <string>
#include <vector>

namespace {

void PrintSquares() {
  std::vector<int> numbers = {1, 2, 3, 4};
  const cl::Program program(
      "kernel void square(global int* all) { all[get_global_id(0)] *= all[get_global_id(0)]; }",
      /*build=*/true);
  const cl::Buffer buffer(numbers.begin(), numbers.end(), /*readOnly=*/false);
  cl::KernelFunctor<cl::Buffer> square(program, "square");
  square(cl::EnqueueArgs(cl::NDRange(numbers.size())), buffer).wait();
  cl::copy(buffer, numbers.begin(), numbers.end());
  std::printf("Squares:");
  for (const int number : numbers) std::printf(" %d", number);
  std::printf("\n");
}

bool BuildLogNamesTheFault() {
  try {
    cl::Program("kernel void broken() { undeclared = 1; }").build();
  } catch (const cl::BuildError& error) {
    const auto [device, log] = error.getBuildLog().at(0);
    return device == cl::Device::getDefault() && log.find("undeclared") != std::string::npos;
  }
  return false;
}

}  // namespace

int main() {
  try {
    PrintSquares();
    std::printf("Build log names the fault: %s\n", BuildLogNamesTheFault() ? "yes" : "no");
  } catch (const std::exception& error) {
    std::printf("%s failed\n", error.what());
    return 1;
  }
}
