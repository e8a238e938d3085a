// A driver has the platforms, devices and failures of its description.

#include <map>

#include "tests/fake_driver/fixture.h"

namespace switchyard::test {
namespace {

using Description = FakeDevice;
using Failures = FakeDevice;

std::vector<std::string> DeviceNames(const std::string& platform, cl_device_type type) {
  std::vector<std::string> names;
  for (cl_device_id device : DevicesOf(platform, type))
    names.push_back(TextFrom(clGetDeviceInfo, device, CL_DEVICE_NAME));
  return names;
}

TEST_F(Description, EachDriverHasItsPlatforms) {
  std::vector<std::string> names;
  for (cl_platform_id platform : AllPlatforms())
    names.push_back(TextFrom(clGetPlatformInfo, platform, CL_PLATFORM_NAME));
  EXPECT_THAT(names,
              ElementsAre("Fake platform", "Empty", "Mixed", "Small", "Deferring", "Failing"));
  cl_platform_id mixed = PlatformCalled("Mixed");
  EXPECT_EQ(TextFrom(clGetPlatformInfo, mixed, CL_PLATFORM_VERSION), "OpenCL 3.1 Acme 7");
  EXPECT_EQ(TextFrom(clGetPlatformInfo, mixed, CL_PLATFORM_EXTENSIONS), "cl_khr_icd cl_acme_thing");
  EXPECT_EQ(ValueFrom<cl_version>(clGetPlatformInfo, mixed, CL_PLATFORM_NUMERIC_VERSION),
            CL_MAKE_VERSION(3U, 1U, 0U));
}

TEST_F(Description, DevicesAreListedByType) {
  EXPECT_THAT(DeviceNames("Fake platform", CL_DEVICE_TYPE_GPU), ElementsAre("Fake GPU"));
  EXPECT_THAT(DeviceNames("Fake platform", CL_DEVICE_TYPE_CPU), IsEmpty());
  EXPECT_THAT(DeviceNames("Empty", CL_DEVICE_TYPE_ALL), IsEmpty());
  EXPECT_THAT(DeviceNames("Mixed", CL_DEVICE_TYPE_DEFAULT), ElementsAre("A \"quoted\" \\ CPU®"));
  EXPECT_THAT(DeviceNames("Mixed", CL_DEVICE_TYPE_CUSTOM | CL_DEVICE_TYPE_ACCELERATOR),
              ElementsAre("Fake custom device", "Fake accelerator"));
  cl_uint count = 0;
  EXPECT_EQ(clGetDeviceIDs(PlatformCalled("Mixed"), 1 << 9, 0, nullptr, &count),
            CL_INVALID_DEVICE_TYPE);
}

TEST_F(Description, QueriesGiveTheAttributes) {
  const std::vector<cl_device_id> devices = DevicesOf("Mixed");
  EXPECT_EQ(ValueFrom<cl_uint>(clGetDeviceInfo, devices[1], CL_DEVICE_VENDOR_ID), 0x8086U);
  cl_device_id gpu = devices[2];
  EXPECT_EQ(TextFrom(clGetDeviceInfo, gpu, CL_DEVICE_VENDOR), "Acme");
  EXPECT_EQ(TextFrom(clGetDeviceInfo, gpu, CL_DEVICE_EXTENSIONS),
            "cl_nv_device_attribute_query cl_khr_fp16");
  EXPECT_STREQ(
      ListFrom<cl_name_version>(clGetDeviceInfo, gpu, CL_DEVICE_EXTENSIONS_WITH_VERSION).at(1).name,
      "cl_khr_fp16");
  EXPECT_NE(ValueFrom<cl_bitfield>(clGetDeviceInfo, gpu, CL_DEVICE_HALF_FP_CONFIG), 0U);
  EXPECT_EQ(ValueFrom<cl_bitfield>(clGetDeviceInfo, gpu, CL_DEVICE_DOUBLE_FP_CONFIG), 0U);
  EXPECT_NE(ValueFrom<cl_bitfield>(clGetDeviceInfo, device_, CL_DEVICE_DOUBLE_FP_CONFIG), 0U);
  EXPECT_EQ(ValueFrom<cl_int>(clGetDeviceInfo, gpu, CL_DEVICE_LOCAL_MEM_TYPE), CL_GLOBAL);
  EXPECT_EQ(ValueFrom<cl_uint>(clGetDeviceInfo, gpu, CL_DEVICE_WARP_SIZE_NV), 32U);
  EXPECT_EQ(TextFrom(clGetDeviceInfo, gpu, 0x4FF0), "by number");
  Use("Small");
  EXPECT_EQ(ValueFrom<cl_ulong>(clGetDeviceInfo, device_, CL_DEVICE_MAX_MEM_ALLOC_SIZE), 1024U);
  EXPECT_THAT(ListFrom<size_t>(clGetDeviceInfo, device_, CL_DEVICE_MAX_WORK_ITEM_SIZES),
              ElementsAre(64, 64, 4));
  EXPECT_EQ(ValueFrom<size_t>(clGetDeviceInfo, device_, CL_DEVICE_IMAGE2D_MAX_WIDTH), 0U);
}

// The sizes are from the specification's table, and not from queries.bzl.
TEST_F(Description, EveryStandardDeviceQueryHasAnAnswerOfItsSize) {
  std::map<cl_uint, size_t> sizes;
  const auto expect = [&](size_t size, std::initializer_list<cl_uint> names) {
    for (const cl_uint name : names) sizes[name] = size;
  };
  for (cl_uint name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED; ++name) {
    // These numbers belong to extensions.
    const bool is_core = name != 0x1033 && name != 0x105F && (name < 0x106A || name > 0x106E);
    if (is_core) sizes[name] = 4;
  }
  expect(8, {CL_DEVICE_TYPE, CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_SINGLE_FP_CONFIG,
             CL_DEVICE_DOUBLE_FP_CONFIG, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, CL_DEVICE_GLOBAL_MEM_SIZE,
             CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, CL_DEVICE_LOCAL_MEM_SIZE,
             CL_DEVICE_EXECUTION_CAPABILITIES, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES,
             CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
             CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
             CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES});
  expect(sizeof(size_t),
         {CL_DEVICE_MAX_WORK_GROUP_SIZE, CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT,
          CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH,
          CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE,
          CL_DEVICE_MAX_PARAMETER_SIZE, CL_DEVICE_PROFILING_TIMER_RESOLUTION, CL_DEVICE_PLATFORM,
          CL_DEVICE_PARENT_DEVICE, CL_DEVICE_PARTITION_PROPERTIES, CL_DEVICE_PARTITION_TYPE,
          CL_DEVICE_PRINTF_BUFFER_SIZE, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
          CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
          CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE});
  expect(3 * sizeof(size_t), {CL_DEVICE_MAX_WORK_ITEM_SIZES});
  expect(0, {CL_DEVICE_ILS_WITH_VERSION, CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION});
  expect(3 * sizeof(cl_name_version), {CL_DEVICE_OPENCL_C_FEATURES});
  expect(4 * sizeof(cl_name_version), {CL_DEVICE_OPENCL_C_ALL_VERSIONS});
  expect(6 * sizeof(cl_name_version), {CL_DEVICE_EXTENSIONS_WITH_VERSION});
  for (const cl_uint name :
       {CL_DEVICE_NAME, CL_DEVICE_VENDOR, CL_DRIVER_VERSION, CL_DEVICE_PROFILE, CL_DEVICE_VERSION,
        CL_DEVICE_EXTENSIONS, CL_DEVICE_OPENCL_C_VERSION, CL_DEVICE_BUILT_IN_KERNELS,
        CL_DEVICE_IL_VERSION, CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED}) {
    sizes[name] = TextFrom(clGetDeviceInfo, device_, name).size() + 1;
  }
  for (const auto& [name, size] : sizes)
    EXPECT_EQ(ListFrom<char>(clGetDeviceInfo, device_, name).size(), size) << std::hex << name;
}

TEST_F(Description, AnOlderVersionLacksNewerQueriesAndFunctions) {
  Use("Small");
  size_t size = 0;
  EXPECT_EQ(clGetDeviceInfo(device_, CL_DEVICE_NUMERIC_VERSION, 0, nullptr, &size),
            CL_INVALID_VALUE);
  EXPECT_EQ(ErrorFrom(clCreateCommandQueueWithProperties, context_, device_, nullptr),
            CL_INVALID_OPERATION);
  EXPECT_EQ(ErrorFrom(clCreateCommandQueue, context_, device_, CL_QUEUE_PROFILING_ENABLE),
            CL_INVALID_QUEUE_PROPERTIES);
}

TEST_F(Description, AContextHasOnlyAvailableDevicesOfOnePlatform) {
  const std::vector<cl_device_id> devices = DevicesOf("Mixed");
  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(PlatformCalled("Mixed")), 0};
  cl_context context =
      Keep(clCreateContextFromType(properties, CL_DEVICE_TYPE_GPU, nullptr, nullptr, nullptr),
           clReleaseContext);
  EXPECT_THAT(ListFrom<cl_device_id>(clGetContextInfo, context, CL_CONTEXT_DEVICES),
              ElementsAre(devices[2]));
  EXPECT_THAT(ListFrom<cl_context_properties>(clGetContextInfo, context, CL_CONTEXT_PROPERTIES),
              testing::ElementsAreArray(properties));
  EXPECT_EQ(ErrorFrom(clCreateContext, nullptr, 1, &devices[4], nullptr, nullptr),
            CL_DEVICE_NOT_AVAILABLE);
  EXPECT_EQ(ErrorFrom(clCreateContext, properties, 1, &device_, nullptr, nullptr),
            CL_INVALID_DEVICE);
  EXPECT_EQ(ErrorFrom(clCreateCommandQueue, context, devices[1], 0), CL_INVALID_DEVICE);
}

TEST_F(Failures, OnlyTheListedCallsFailAndOnlyInTheirDriver) {
  std::vector<cl_int> errors;
  for (int call = 0; call < 5; ++call) {
    Use("Fake platform");
    EXPECT_OK(ErrorFrom(clCreateUserEvent, context_));
    Use("Failing");
    errors.push_back(ErrorFrom(clCreateUserEvent, context_));
  }
  EXPECT_THAT(errors, ElementsAre(0, CL_OUT_OF_RESOURCES, 0, CL_OUT_OF_RESOURCES, 0));
}

TEST_F(Failures, AllCallsFromOneOnMayFail) {
  Use("Failing");
  const std::vector errors = {clFlush(queue_), clFlush(queue_), clFlush(queue_), clFlush(queue_)};
  EXPECT_THAT(errors, ElementsAre(0, 0, -9999, -9999));
}

TEST_F(Failures, AnUnsupportedFunctionMayHaveAnotherError) {
  EXPECT_EQ(clEnqueueAcquireGLObjects(queue_, 0, nullptr, NO_EVENTS), CL_INVALID_OPERATION);
  Use("Failing");
  EXPECT_EQ(clEnqueueAcquireGLObjects(queue_, 0, nullptr, NO_EVENTS), CL_INVALID_GL_OBJECT);
}

TEST_F(Failures, ACommandMayFailAfterItsCallHasSucceeded) {
  Use("Failing");
  cl_mem buffer = MakeBuffer({1, 2});
  cl_event event = nullptr;
  EXPECT_OK(clEnqueueFillBuffer(queue_, buffer, "\7", 1, 0, 2, 0, nullptr, &event));
  EXPECT_EQ(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(StatusOf(event), CL_OUT_OF_RESOURCES);
  EXPECT_THAT(Read(buffer), ElementsAre(1, 2));
  EXPECT_OK(clEnqueueFillBuffer(queue_, buffer, "\7", 1, 0, 2, NO_EVENTS));
  EXPECT_THAT(Read(buffer), ElementsAre(7, 7));
}

TEST_F(Failures, ABuildAndALinkFailWithTheirLogs) {
  Use("Failing");
  cl_program greedy = MakeProgram("kernel void greedy() {}");
  EXPECT_EQ(Build(greedy), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(LogOf(greedy), "error: out of registers\n");
  EXPECT_EQ(ValueFrom<cl_int>(clGetProgramBuildInfo, greedy, device_, CL_PROGRAM_BUILD_STATUS),
            CL_BUILD_ERROR);
  EXPECT_EQ(ErrorFrom(clCreateKernel, greedy, "greedy"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_OK(Build(MakeProgram("kernel void modest() {}")));

  EXPECT_OK(clCompileProgram(greedy, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  cl_int error = CL_SUCCESS;
  cl_program linked = clLinkProgram(context_, 0, nullptr, "", 1, &greedy, nullptr, nullptr, &error);
  EXPECT_EQ(error, CL_LINK_PROGRAM_FAILURE);
  EXPECT_EQ(LogOf(Keep(linked, clReleaseProgram)), "undefined: helper");
}

}  // namespace
}  // namespace switchyard::test
