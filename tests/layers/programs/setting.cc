// programs NAME[=ARGUMENT]: runs one small OpenCL program on the first device.

#include "tests/layers/programs/setting.h"

#include <cstring>

namespace switchyard::programs {

cl_platform_id platform = nullptr;
cl_device_id device = nullptr;
cl_context context = nullptr;
cl_command_queue queue = nullptr;
cl_mem buffer = nullptr;
cl_int numbers[kCount] = {};

namespace {

constexpr char kSource[] = R"(
kernel void fill(global int* out, int height) { out[get_global_id(0)] = height; }
kernel void add(global int* out, global int* in) { out[get_global_id(0)] += in[get_global_id(0)] + 1; }
kernel void scratch(global int* out, local int* shared) { shared[0] = 1; out[0] = shared[0]; }
kernel __attribute__((reqd_work_group_size(8, 1, 1))) void eights(global int* out) { out[0] = 8; }
kernel void stray(global int* out, ulong far) { out[far] = 1; }
kernel void spin(volatile global int* out) { while (out[0] == 0) out[1] = 1; }
)";

cl_program program = nullptr;
cl_kernel kernels[4] = {};
size_t kernel_count = 0;

void SetUp() {
  platform = probe::Platforms()[0];
  CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  context = NewContext();
  queue = NewQueue();
  buffer = CL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, kBytes, numbers, nullptr);
}

void TearDown() {
  CL(clFinish)(queue);
  while (kernel_count != 0) CL(clReleaseKernel)(kernels[--kernel_count]);
  if (program != nullptr) CL(clReleaseProgram)(program);
  CL(clReleaseMemObject)(buffer);
  CL(clReleaseCommandQueue)(queue);
  CL(clReleaseContext)(context);
}

int Run(char* name) {
  char* argument = name + std::strcspn(name, "=");
  if (*argument != '\0') *argument++ = '\0';
  for (const std::span<const Step> programs : {CorrectPrograms(), FailingCalls(), Misuses()}) {
    for (const Step& known : programs) {
      if (std::strcmp(known.name, name) != 0) continue;
      SetUp();
      known.run(argument);
      TearDown();
      return 0;
    }
  }
  Say("there is no program %s", name);
  return 3;
}

}  // namespace

void SayLine(const char* label, const char* file, int line) {
  Say("%s %s:%d", label, std::strrchr(file, '/') + 1, line);
}

cl_context NewContext() {
  return CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
}

cl_command_queue NewQueue(cl_command_queue_properties bits) {
  return CL(clCreateCommandQueue)(context, device, bits, nullptr);
}

cl_mem NewBuffer(cl_mem_flags flags, size_t size) {
  return CL(clCreateBuffer)(context, flags, size, nullptr, nullptr);
}

cl_mem NewImage() {
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  return CL(clCreateImage2D)(context, 0, &format, 8, 4, 0, nullptr, nullptr);
}

cl_program NewProgram(const char* source) {
  return CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
}

cl_program BuiltProgram() {
  if (program != nullptr) return program;
  program = NewProgram(kSource);
  CL(clBuildProgram)(program, 0, nullptr, "-DA=1", nullptr, nullptr);
  return program;
}

cl_kernel Kernel(const char* name) {
  return kernels[kernel_count++] = CL(clCreateKernel)(BuiltProgram(), name, nullptr);
}

cl_kernel ReadyKernel() {
  cl_kernel kernel = Kernel("fill");
  SetArgument(kernel, 0, buffer);
  SetArgument(kernel, 1, 7);
  return kernel;
}

}  // namespace switchyard::programs

int main(int argc, char** argv) { return argc == 2 ? switchyard::programs::Run(argv[1]) : 2; }
