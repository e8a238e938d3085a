#include "squares.h"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

namespace {

constexpr char kSource[] = R"(
  kernel void square(global int* numbers) {
    numbers[get_global_id(0)] *= numbers[get_global_id(0)];
  })";

cl::Device ChooseDevice() {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  for (const cl_device_type type :
       {cl_device_type{CL_DEVICE_TYPE_GPU}, cl_device_type{CL_DEVICE_TYPE_ALL}}) {
    for (const cl::Platform& platform : platforms) {
      std::vector<cl::Device> devices;
      platform.getDevices(type, &devices);
      if (!devices.empty()) return devices[0];
    }
  }
  throw cl::Error(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
}

std::vector<int> SquaredOn(const cl::Device& device, std::vector<int> numbers) {
  const cl::Context context(device);
  const cl::CommandQueue queue(context, device);
  cl::Kernel kernel(cl::Program(context, kSource, /*build=*/true), "square");

  const size_t bytes = numbers.size() * sizeof(int);
  const cl::Buffer buffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers.data());
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(numbers.size()));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, numbers.data());
  return numbers;
}

}  // namespace

void Square(std::vector<int>& numbers, std::string& worker) {
  try {
    const cl::Device device = ChooseDevice();
    worker = device.getInfo<CL_DEVICE_NAME>();
    numbers = SquaredOn(device, numbers);
  } catch (const cl::Error&) {
    worker = "plain C++";
    for (int& number : numbers) number *= number;
  }
}
