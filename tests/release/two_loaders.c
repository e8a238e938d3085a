// Holds the static loader, opens a shared one, and passes each one's handles to the other.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdio.h>

static void Show(clGetPlatformInfo_t* get_info, cl_platform_id platform) {
  char name[64] = "lost";
  get_info(platform, CL_PLATFORM_NAME, sizeof(name), name, NULL);
  printf("%s ", name);
}

int main(int argc, char** argv) {
  cl_platform_id ours[2];
  cl_platform_id theirs[2];
  if (argc != 2 || clGetPlatformIDs(2, ours, NULL) != CL_SUCCESS) return 1;
  void* other = dlopen(argv[1], RTLD_NOW);
  if (((clGetPlatformIDs_t*)dlsym(other, "clGetPlatformIDs"))(2, theirs, NULL) != CL_SUCCESS)
    return 1;
  for (int index = 0; index < 2; ++index) {
    Show(clGetPlatformInfo, theirs[index]);
    Show((clGetPlatformInfo_t*)dlsym(other, "clGetPlatformInfo"), ours[index]);
  }
  // The ICD 2 driver now holds the other loader's table.
  dlclose(other);
  Show(clGetPlatformInfo, ours[1]);
  return 0;
}
