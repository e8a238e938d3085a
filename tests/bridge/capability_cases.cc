// The platform must report only the capabilities that work through the bridge, although PoCL itself
// has OpenCL 3.0.

#include <cstring>
#include <string_view>

#include "tests/bridge/cases.h"

namespace switchyard::test {
namespace {

// The text lasts until the next call.
template <typename Function, typename Handle>
std::string_view TextInfo(Function* query, Handle handle, cl_uint name) {
  static char text[4096];
  size_t size = 0;
  CHECK_OK(query(handle, name, 0, nullptr, &size));
  CHECK(size <= sizeof(text));
  CHECK_OK(query(handle, name, size, text, nullptr));
  CHECK(std::strlen(text) + 1 == size);
  CHECK_STATUS(query(handle, name, size - 1, text, nullptr), CL_INVALID_VALUE);
  return text;
}

bool Contains(std::string_view text, const char* part) { return text.find(part) != text.npos; }

void Versions() {
  const Session session;
  const auto device_text = [&](cl_uint name) {
    return TextInfo(clGetDeviceInfo, session.device, name);
  };
  CHECK(Contains(TextInfo(clGetPlatformInfo, session.platform, CL_PLATFORM_VERSION),
                 "OpenCL 1.2 PoCL"));
  CHECK(Contains(device_text(CL_DEVICE_VERSION), "OpenCL 1.2 PoCL"));
  CHECK(Contains(device_text(CL_DEVICE_OPENCL_C_VERSION), "OpenCL C 1.2 "));
  CHECK(device_text(CL_DEVICE_IL_VERSION).empty());
  CHECK(Info<cl_version>(clGetPlatformInfo, session.platform, CL_PLATFORM_NUMERIC_VERSION) ==
        CL_MAKE_VERSION(1, 2, 0));
  CHECK(Info<cl_version>(clGetDeviceInfo, session.device, CL_DEVICE_NUMERIC_VERSION) ==
        CL_MAKE_VERSION(1, 2, 0));
}

void Extensions() {
  const Session session;
  CHECK(TextInfo(clGetPlatformInfo, session.platform, CL_PLATFORM_EXTENSIONS) == "cl_khr_icd");
  const auto only = Info<cl_name_version>(clGetPlatformInfo, session.platform,
                                          CL_PLATFORM_EXTENSIONS_WITH_VERSION);
  CHECK(std::string_view(only.name) == "cl_khr_icd");

  const std::string_view names = TextInfo(clGetDeviceInfo, session.device, CL_DEVICE_EXTENSIONS);
  CHECK(Contains(names, "cl_khr_fp64"));
  // PoCL has this extension, and Wine lets it through, but gives out none of its functions.
  CHECK(!Contains(names, "cl_khr_command_buffer"));
  CHECK(clGetExtensionFunctionAddressForPlatform(session.platform, "clCreateCommandBufferKHR") ==
        nullptr);

  cl_name_version list[64];
  size_t size = 0;
  CHECK_OK(clGetDeviceInfo(session.device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof(list), list,
                           &size));
  CHECK(size != 0);
  for (const cl_name_version& extension : std::span(list, size / sizeof(*list))) {
    CHECK(Contains(names, extension.name));
  }
}

void MissingFunctions() {
  const Session session;
  CHECK(Info<cl_bitfield>(clGetDeviceInfo, session.device, CL_DEVICE_SVM_CAPABILITIES) == 0);
  CHECK(clSVMAlloc(session.context, 0, 16, 0) == nullptr);

  size_t size = 0;
  CHECK_OK(clGetDeviceInfo(session.device, CL_DEVICE_EXECUTION_CAPABILITIES, 0, nullptr, &size));
  CHECK(Info<cl_bitfield>(clGetDeviceInfo, session.device, CL_DEVICE_EXECUTION_CAPABILITIES) ==
        CL_EXEC_KERNEL);
  CHECK_STATUS(clEnqueueNativeKernel(session.queue, nullptr, nullptr, 0, 0, nullptr, nullptr, 0,
                                     nullptr, nullptr),
               CL_INVALID_OPERATION);

  CHECK(Info<cl_bool>(clGetDeviceInfo, session.device, CL_DEVICE_LINKER_AVAILABLE) == CL_FALSE);
  cl_program program = session.NewProgram(kAddSource);
  CHECK_STATUS(clCompileProgram(program, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr),
               CL_INVALID_OPERATION);
  cl_int status = CL_SUCCESS;
  CHECK(!clLinkProgram(session.context, 0, nullptr, "", 1, &program, nullptr, nullptr, &status));
  CHECK_STATUS(status, CL_LINKER_NOT_AVAILABLE);

  CHECK(!clCreateFromGLBuffer(session.context, 0, 1, &status));
  CHECK_STATUS(status, CL_INVALID_OPERATION);
  const cl_context_properties with_gl[] = {CL_GL_CONTEXT_KHR, 1, 0};
  CHECK(!clCreateContext(with_gl, 1, &session.device, nullptr, nullptr, &status));
  CHECK_STATUS(status, CL_INVALID_PROPERTY);
}

void WithProperties() {
  const Session session;
  cl_int status = CL_SUCCESS;
  cl_queue_properties for_queue[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue queue =
      clCreateCommandQueueWithProperties(session.context, session.device, for_queue, nullptr);
  CHECK(Info<cl_bitfield>(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) ==
        CL_QUEUE_PROFILING_ENABLE);
  for_queue[1] = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  CHECK(!clCreateCommandQueueWithProperties(session.context, session.device, for_queue, &status));
  CHECK_STATUS(status, CL_INVALID_QUEUE_PROPERTIES);

  const cl_sampler_properties for_sampler[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler = clCreateSamplerWithProperties(session.context, for_sampler, nullptr);
  CHECK(Info<cl_uint>(clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR);
  CHECK(Info<cl_uint>(clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE) == CL_ADDRESS_CLAMP);

  cl_mem buffer = clCreateBufferWithProperties(session.context, nullptr, 0, 48, nullptr, nullptr);
  CHECK(Info<size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE) == 48);
  const cl_mem_properties unknown[] = {1, 1, 0};
  CHECK(!clCreateBufferWithProperties(session.context, unknown, 0, 48, nullptr, &status));
  CHECK_STATUS(status, CL_INVALID_PROPERTY);

  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 5, 3};
  cl_mem image =
      clCreateImageWithProperties(session.context, nullptr, 0, &format, &shape, nullptr, nullptr);
  CHECK(Info<size_t>(clGetImageInfo, image, CL_IMAGE_WIDTH) == 5);
}

constexpr Case kCases[] = {
    {"versions", Versions},
    {"extensions", Extensions},
    {"missing_functions", MissingFunctions},
    {"with_properties", WithProperties},
};

}  // namespace

std::span<const Case> CapabilityCases() { return kCases; }

}  // namespace switchyard::test
