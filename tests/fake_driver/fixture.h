// A context and a queue on one device of the drivers in BUILD.bazel, through the loader.

#ifndef SWITCHYARD_TESTS_FAKE_DRIVER_FIXTURE_H_
#define SWITCHYARD_TESTS_FAKE_DRIVER_FIXTURE_H_

#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "loader/abi/opencl.h"

#define EXPECT_OK(call) EXPECT_EQ(call, CL_SUCCESS)

// The last arguments of a command that waits for nothing and gives no event.
#define NO_EVENTS 0, nullptr, nullptr

namespace switchyard::test {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Bytes = std::vector<cl_uchar>;

// `query(arguments..., size, value, size_ret)` must give a whole number of items.
template <typename Item, typename Query, typename... Arguments>
std::vector<Item> ListFrom(Query query, Arguments... arguments) {
  size_t size = 0;
  EXPECT_OK(query(arguments..., 0, nullptr, &size));
  std::vector<Item> items(size / sizeof(Item));
  EXPECT_OK(query(arguments..., items.size() * sizeof(Item), items.data(), nullptr));
  return items;
}

template <typename Value, typename Query, typename... Arguments>
Value ValueFrom(Query query, Arguments... arguments) {
  Value value = {};
  size_t size = 0;
  EXPECT_OK(query(arguments..., sizeof(value), &value, &size));
  EXPECT_EQ(size, sizeof(value));
  return value;
}

template <typename Query, typename... Arguments>
std::string TextFrom(Query query, Arguments... arguments) {
  const std::vector<char> text = ListFrom<char>(query, arguments...);
  EXPECT_TRUE(!text.empty() && text.back() == '\0');
  return text.empty() ? "" : text.data();
}

// The error of a function that creates something. It must give null exactly if it fails.
template <typename Create, typename... Arguments>
cl_int ErrorFrom(Create create, Arguments... arguments) {
  cl_int error = 1;
  const bool is_null = create(arguments..., &error) == nullptr;
  EXPECT_EQ(is_null, error != CL_SUCCESS);
  return error;
}

inline Bytes Counting(size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

inline std::vector<cl_platform_id> AllPlatforms() {
  std::vector<cl_platform_id> platforms(16);
  cl_uint count = 0;
  EXPECT_OK(clGetPlatformIDs(16, platforms.data(), &count));
  platforms.resize(count);
  return platforms;
}

inline cl_platform_id PlatformCalled(const std::string& name) {
  for (cl_platform_id platform : AllPlatforms()) {
    if (TextFrom(clGetPlatformInfo, platform, CL_PLATFORM_NAME) == name) return platform;
  }
  ADD_FAILURE() << "no platform is called " << name;
  return nullptr;
}

inline std::vector<cl_device_id> DevicesOf(const std::string& platform,
                                           cl_device_type type = CL_DEVICE_TYPE_ALL) {
  std::vector<cl_device_id> devices(16);
  cl_uint count = 16;
  const cl_int error = clGetDeviceIDs(PlatformCalled(platform), type, 16, devices.data(), &count);
  EXPECT_EQ(error, count != 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND);
  devices.resize(count);
  return devices;
}

class FakeDevice : public ::testing::Test {
 protected:
  FakeDevice() { Use("Fake platform"); }
  ~FakeDevice() override {
    for (const auto& release : releases_) EXPECT_OK(release());
  }

  void Use(const std::string& platform, size_t number = 0) {
    device_ = DevicesOf(platform).at(number);
    context_ =
        Keep(clCreateContext(nullptr, 1, &device_, nullptr, nullptr, nullptr), clReleaseContext);
    queue_ = MakeQueue(0);
  }

  // Releases the object when the case ends.
  template <typename Handle>
  Handle Keep(Handle handle, cl_int (*release)(Handle)) {
    releases_.emplace_back([=] { return release(handle); });
    return handle;
  }

  cl_command_queue MakeQueue(cl_command_queue_properties bits) {
    return Keep(clCreateCommandQueue(context_, device_, bits, nullptr), clReleaseCommandQueue);
  }

  cl_mem MakeBuffer(Bytes bytes, cl_mem_flags flags = 0) {
    return Keep(
        clCreateBuffer(context_, flags | CL_MEM_COPY_HOST_PTR, bytes.size(), bytes.data(), nullptr),
        clReleaseMemObject);
  }

  Bytes Read(cl_mem buffer) {
    Bytes bytes(ValueFrom<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE), 0xEE);
    EXPECT_OK(
        clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), NO_EVENTS));
    return bytes;
  }

  cl_program MakeProgram(const char* source) {
    return Keep(clCreateProgramWithSource(context_, 1, &source, nullptr, nullptr),
                clReleaseProgram);
  }

  static cl_int Build(cl_program program, const char* options = nullptr) {
    return clBuildProgram(program, 0, nullptr, options, nullptr, nullptr);
  }

  // The kernel must be called k.
  cl_kernel MakeKernel(const char* source, const char* options = nullptr) {
    cl_program program = MakeProgram(source);
    EXPECT_OK(Build(program, options));
    return Keep(clCreateKernel(program, "k", nullptr), clReleaseKernel);
  }

  std::string LogOf(cl_program program) {
    return TextFrom(clGetProgramBuildInfo, program, device_, CL_PROGRAM_BUILD_LOG);
  }

  static cl_int StatusOf(cl_event event) {
    return ValueFrom<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  cl_device_id device_ = nullptr;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;

 private:
  std::vector<std::function<cl_int()>> releases_;
};

}  // namespace switchyard::test

#endif  // SWITCHYARD_TESTS_FAKE_DRIVER_FIXTURE_H_
