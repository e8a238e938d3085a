// Prints the loader's name and its platforms, or the error.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>
#include <stdio.h>

// cl_loader_info, which Debian 12's headers do not have yet.
typedef cl_int(CL_API_CALL* GetLoaderInfo)(cl_uint name, size_t size, void* value,
                                           size_t* size_ret);
enum { kLoaderName = 3 };

int main(void) {
  char name[256] = "no loader";
  void* get_info = clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
  if (get_info) ((GetLoaderInfo)get_info)(kLoaderName, sizeof(name), name, NULL);
  printf("%s:", name);
  cl_platform_id platforms[8];
  cl_uint count = 0;
  const cl_int status = clGetPlatformIDs(8, platforms, &count);
  if (status != CL_SUCCESS) printf(" error %d", status);
  for (cl_uint index = 0; index < count && index < 8; ++index) {
    clGetPlatformInfo(platforms[index], CL_PLATFORM_NAME, sizeof(name), name, NULL);
    printf(" %s", name);
  }
  return 0;
}
