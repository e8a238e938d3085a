// Fails on any loader but Switchyard.

#define CL_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>

typedef cl_int(CL_API_CALL* GetLoaderInfo)(cl_uint, size_t, void*, size_t*);

int main(void) {
  const cl_uint loader_name = 3;
  char name[64] = "another";
  GetLoaderInfo get_info = (GetLoaderInfo)clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
  if (get_info != NULL) get_info(loader_name, sizeof(name), name, NULL);
  printf("Loader: %s\n", name);
  return strcmp(name, "Switchyard") != 0;
}
