#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "tests/bridge/cases.h"

namespace switchyard::test {

void Check(bool holds, const char* text, const char* file, int line) {
  if (holds) return;
  std::printf("%s:%d: not so: %s\n", file, line, text);
  std::exit(1);
}

void CheckStatus(cl_int actual, cl_int expected, const char* file, int line) {
  if (actual == expected) return;
  std::printf("%s:%d: status %d, and not %d\n", file, line, actual, expected);
  std::exit(1);
}

cl_platform_id FirstPlatform() {
  // Wine's own DLL has no such function, so this shows that the calls go through our loader.
  CHECK(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD") != nullptr);
  cl_platform_id platform = nullptr;
  CHECK_OK(clGetPlatformIDs(1, &platform, nullptr));
  return platform;
}

Session::Session() : platform(FirstPlatform()) {
  CHECK_OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              reinterpret_cast<cl_context_properties>(platform), 0};
  context = clCreateContext(properties, 1, &device, nullptr, nullptr, nullptr);
  queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, nullptr);
  CHECK(queue != nullptr);
}

cl_mem Session::NewBuffer(size_t size, const void* content) const {
  cl_int status = 1;
  cl_mem buffer = clCreateBuffer(context, content != nullptr ? CL_MEM_COPY_HOST_PTR : 0, size,
                                 const_cast<void*>(content), &status);
  CHECK_OK(status);
  return buffer;
}

cl_program Session::NewProgram(const char* source) const {
  cl_int status = 1;
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  CHECK_OK(status);
  return program;
}

cl_kernel Session::NewKernel(const char* source, const char* name) const {
  cl_program program = NewProgram(source);
  CHECK_OK(clBuildProgram(program, 1, &device, "-cl-kernel-arg-info", nullptr, nullptr));
  cl_kernel kernel = clCreateKernel(program, name, nullptr);
  CHECK(kernel != nullptr);
  CHECK_OK(clReleaseProgram(program));
  return kernel;
}

cl_int Session::ReadNumber(cl_mem buffer) const {
  cl_int number = 0;
  CHECK_OK(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof(number), &number, 0, nullptr, nullptr));
  return number;
}

}  // namespace switchyard::test

int main(int argc, char** argv) {
  using namespace switchyard::test;
  for (const auto cases :
       {CallbackCases(), CapabilityCases(), CommandCases(), HandleCases(), StartCases()}) {
    for (const Case& one : cases) {
      if (argc != 2 || std::strcmp(one.name, argv[1]) != 0) continue;
      one.run();
      std::puts("passed");
      return 0;
    }
  }
  std::puts("there is no such case");
  return 2;
}
