#include "tests/bench/first_kernel.h"

#include <dlfcn.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is part of a type's name.
#define CL(name) reinterpret_cast<name##_t*>(dlsym(loader, #name))

namespace switchyard::bench {

// A step that fails makes all later ones fail, so only the result is checked.
bool RunFirstKernel(void* loader, cl_platform_id platform) {
  const char* source = "kernel void twice(global int* x) { *x *= 2; }";
  const size_t items = 1;
  cl_int value = 21;
  cl_device_id device = nullptr;
  if (CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) != CL_SUCCESS)
    return false;
  cl_context context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = CL(clCreateCommandQueue)(context, device, 0, nullptr);
  cl_program program = CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
  CL(clBuildProgram)(program, 1, &device, "", nullptr, nullptr);
  cl_kernel kernel = CL(clCreateKernel)(program, "twice", nullptr);
  cl_mem buffer = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof(value), &value, nullptr);
  CL(clSetKernelArg)(kernel, 0, sizeof(void*), static_cast<void*>(&buffer));
  CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr);
  CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, sizeof(value), &value, 0, nullptr, nullptr);
  return value == 42;
}

}  // namespace switchyard::bench
