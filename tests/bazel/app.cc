// Says which loader it got, and squares some numbers on the first OpenCL device.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS

#include <CL/opencl.hpp>
#include <iostream>
#include <string>
#include <vector>

namespace {

std::string LoaderName() {
  char name[256] = "unknown";
  if (void* get_info = clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD")) {
    reinterpret_cast<clGetICDLoaderInfoOCLICD_fn>(get_info)(CL_ICDL_NAME, sizeof(name), name,
                                                            nullptr);
  }
  return name;
}

constexpr char kSource[] = R"(
  kernel void square(global int* numbers) {
    numbers[get_global_id(0)] *= numbers[get_global_id(0)];
  })";

std::vector<cl_int> Squared(std::vector<cl_int> numbers) {
  std::vector<cl::Device> devices;
  cl::Platform::get().getDevices(CL_DEVICE_TYPE_ALL, &devices);
  if (devices.empty()) throw cl::Error(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
  const cl::Context context(devices[0]);
  const cl::CommandQueue queue(context, devices[0]);
  cl::Kernel kernel(cl::Program(context, kSource, /*build=*/true), "square");

  const size_t bytes = numbers.size() * sizeof(cl_int);
  const cl::Buffer buffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers.data());
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(numbers.size()));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, numbers.data());
  return numbers;
}

}  // namespace

int main() {
  std::cout << "Loader: " << LoaderName() << "\n";
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) {
    std::cout << "No OpenCL driver is installed.\n";
    return 0;
  }
  try {
    const std::vector<cl_int> squares = Squared({1, 2, 3, 4});
    std::cout << "Squares:";
    for (const cl_int square : squares) std::cout << " " << square;
    std::cout << "\n";
  } catch (const cl::Error& error) {
    std::cerr << error.what() << " failed with error " << error.err() << "\n";
    return 1;
  }
  return 0;
}
