// Adds two vectors on the first OpenCL device, checks the sums, and prints what ran the kernel.

#ifdef _WIN32
#include <windows.h>
#else
#define _GNU_SOURCE
#include <dlfcn.h>
#endif

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>

enum { kCount = 1024, kMostPlatforms = 64 };

static const char* source =
    "kernel void add(global const int* a, global const int* b, global int* sum) {"
    "  size_t i = get_global_id(0);"
    "  sum[i] = a[i] + b[i];"
    "}";

static void Check(cl_int status, const char* what) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with error %d\n", what, status);
  exit(1);
}

// Prints the loader's file, found from an address inside the loader.
static void PrintLibrary(cl_platform_id platform) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, "clGetICDLoaderInfoOCLICD");
  char name[256] = "unknown";
  if (address) ((clGetICDLoaderInfoOCLICD_fn)address)(CL_ICDL_NAME, sizeof(name), name, NULL);
#ifdef _WIN32
  HMODULE module = NULL;
  char path[MAX_PATH] = "";
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, address, &module);
  GetModuleFileNameA(module, path, sizeof(path));
#else
  Dl_info info;
  char path[4096] = "";
  if (!dladdr(address, &info) || !realpath(info.dli_fname, path)) path[0] = '\0';
#endif
  printf("Loader:   %s\nLibrary:  %s\n", name, path);
}

static cl_device_id FindDevice(void) {
  cl_platform_id platforms[kMostPlatforms];
  cl_uint count = 0;
  Check(clGetPlatformIDs(kMostPlatforms, platforms, &count), "clGetPlatformIDs");
  for (cl_uint index = 0; index < count && index < kMostPlatforms; ++index) {
    cl_platform_id platform = platforms[index];
    cl_device_id device = NULL;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) continue;
    char name[1024];
    char version[1024];
    PrintLibrary(platform);
    Check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof(name), name, NULL), "name");
    Check(clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof(version), version, NULL),
          "version");
    printf("Platform: %s (%s)\n", name, version);
    Check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof(name), name, NULL), "clGetDeviceInfo");
    printf("Device:   %s\n", name);
    return device;
  }
  Check(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
  return NULL;
}

// `vectors` holds a, b and room for the sum.
static void Add(cl_device_id device, cl_int vectors[3][kCount]) {
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  Check(status, "clCreateContext");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  Check(status, "clCreateCommandQueue");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  Check(status, "clCreateProgramWithSource");
  Check(clBuildProgram(program, 1, &device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel(program, "add", &status);
  Check(status, "clCreateKernel");

  cl_mem buffers[3];
  for (cl_uint index = 0; index < 3; ++index) {
    buffers[index] = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                    sizeof(vectors[index]), vectors[index], &status);
    Check(status, "clCreateBuffer");
    Check(clSetKernelArg(kernel, index, sizeof(cl_mem), (void*)&buffers[index]), "clSetKernelArg");
  }
  const size_t size = kCount;
  cl_event run = NULL;
  Check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, NULL, 0, NULL, &run),
        "clEnqueueNDRangeKernel");
  // A driver may compile the kernel only at its launch. Only the event tells whether that failed.
  Check(clWaitForEvents(1, &run), "Running the kernel");
  Check(clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof(vectors[2]), vectors[2], 0, NULL,
                            NULL),
        "clEnqueueReadBuffer");

  for (int index = 0; index < 3; ++index) clReleaseMemObject(buffers[index]);
  clReleaseEvent(run);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
}

int main(void) {
  static cl_int vectors[3][kCount];
  for (int index = 0; index < kCount; ++index) {
    vectors[0][index] = index + 1;
    vectors[1][index] = index * index;
  }
  Add(FindDevice(), vectors);
  for (int index = 0; index < kCount; ++index) {
    if (vectors[2][index] != index + 1 + index * index) {
      fprintf(stderr, "sum %d is wrong: %d\n", index, vectors[2][index]);
      return 1;
    }
  }
  printf("Result:   all %d sums are right\n", kCount);
  return 0;
}
