// devices_test '[NAME][NAME]': passes if those are the devices, in that order.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace {

std::string DevicesFromAnotherFolder() {
  if (chdir("/") != 0) return "no other folder";
  cl_platform_id platforms[8];
  cl_uint count = 0;
  clGetPlatformIDs(8, platforms, &count);
  std::string names;
  for (cl_uint index = 0; index < count; ++index) {
    cl_device_id device = nullptr;
    char name[256] = "";
    if (clGetDeviceIDs(platforms[index], CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS)
      clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof(name), name, nullptr);
    names += std::string("[") + name + "]";
  }
  return names;
}

// Before main, as programs with a global context do.
const std::string kDevices = DevicesFromAnotherFolder();

}  // namespace

int main(int argc, char** argv) {
  std::printf("Devices: %s\n", kDevices.c_str());
  return kDevices == (argc > 1 ? argv[1] : "") ? 0 : 1;
}
