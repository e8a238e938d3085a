// A program with four mistakes, for trying `cldoctor check`. It tests no call's result.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

static const char* source =
    "kernel void blur(global const float* in, global float* out, int width, int height) {"
    "  int x = get_global_id(0);"
    "  out[x] = (in[x % width] + in[(x + 1) % width]) / height;"
    "}";

int main(void) {
  const cl_int width = 1000;
  const cl_int height = 1;
  const size_t items = 1024;  // Mistake: `out` has only 1000 elements.

  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 1, &device, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "blur", NULL);
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, width * sizeof(float), NULL, NULL);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, width * sizeof(float), NULL, NULL);

  clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&in);
  clSetKernelArg(kernel, 1, sizeof(cl_mem), (const void*)&out);
  clSetKernelArg(kernel, 2, sizeof(width), &width);
  // Mistake: the last argument is not set yet.
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
  clSetKernelArg(kernel, 3, sizeof(height), &height);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
  clFinish(queue);

  clReleaseMemObject(in);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), (const void*)&in);  // Mistake: `in` was released.

  // Mistake: `out` is never released.
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
