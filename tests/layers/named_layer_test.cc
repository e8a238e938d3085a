// An opencl_test that names the check layer stops at its first error.

#include "CL/cl.h"
#include "gtest/gtest.h"

namespace {

TEST(NamedLayer, AQuestionPassesAndAFaultAborts) {
  cl_platform_id platform = nullptr;
  ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
  cl_device_id device = nullptr;
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr), CL_DEVICE_NOT_FOUND);
  EXPECT_DEATH(clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr),
               "error: clCreateContext: the device in devices.0. is NULL .null-handle.");
}

}  // namespace
