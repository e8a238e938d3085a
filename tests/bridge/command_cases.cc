// Commands and kernels, with their results checked.

#include <cstdint>
#include <cstdlib>

#include "tests/bridge/cases.h"

namespace switchyard::test {
namespace {

constexpr cl_image_format kFourNumbers = {CL_RGBA, CL_SIGNED_INT32};
constexpr size_t kOrigin[3] = {0, 0, 0};

void KernelArguments() {
  const Session session;
  cl_kernel kernel = session.NewKernel(R"(
      kernel void mix_all(global long* out, global int* absent, local int* scratch, long number,
                          read_only image2d_t image, sampler_t sampler) {
        out[0] = number;
        out[1] = absent == 0;
        scratch[0] = read_imagei(image, sampler, (int2)(9, 9)).y;
        out[2] = scratch[0];
      })",
                                       "mix_all");
  cl_long results[3] = {};
  cl_mem out = session.NewBuffer(sizeof(results));
  cl_int pixel[4] = {5, 6, 7, 8};
  // A number that happens to equal a handle must arrive as it is.
  const auto number = static_cast<cl_long>(reinterpret_cast<uintptr_t>(out));
  SetArgument(kernel, 0, out);
  SetArgument(kernel, 1, cl_mem{});
  CHECK_OK(clSetKernelArg(kernel, 2, sizeof(void*), nullptr));
  SetArgument(kernel, 3, number);
  SetArgument(kernel, 4,
              clCreateImage2D(session.context, CL_MEM_COPY_HOST_PTR, &kFourNumbers, 1, 1, 0, pixel,
                              nullptr));
  SetArgument(kernel, 5,
              clCreateSampler(session.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                              CL_FILTER_NEAREST, nullptr));
  const size_t one = 1;
  CHECK_OK(
      clEnqueueNDRangeKernel(session.queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueReadBuffer(session.queue, out, CL_TRUE, 0, sizeof(results), results, 0, nullptr,
                               nullptr));
  CHECK(results[0] == number);
  CHECK(results[1] == 1);
  CHECK(results[2] == 6);
}

void BufferCommands() {
  const Session session;
  cl_command_queue queue = session.queue;
  cl_mem buffers[2] = {session.NewBuffer(16), session.NewBuffer(16)};
  const auto [first, second] = buffers;
  const size_t one_number[3] = {4, 1, 1};
  const size_t third_number[3] = {8, 0, 0};
  cl_int number = 7;
  CHECK_OK(clEnqueueFillBuffer(queue, first, &number, 4, 0, 16, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueCopyBuffer(queue, first, second, 0, 0, 16, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueMigrateMemObjects(queue, 2, buffers, 0, 0, nullptr, nullptr));
  CHECK(session.ReadNumber(second) == 7);

  number = 9;
  CHECK_OK(clEnqueueWriteBufferRect(queue, first, CL_TRUE, third_number, kOrigin, one_number, 0, 0,
                                    0, 0, &number, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueCopyBufferRect(queue, first, second, third_number, kOrigin, one_number, 0, 0, 0,
                                   0, 0, nullptr, nullptr));
  number = 0;
  CHECK_OK(clEnqueueReadBufferRect(queue, second, CL_TRUE, kOrigin, kOrigin, one_number, 0, 0, 0, 0,
                                   &number, 0, nullptr, nullptr));
  CHECK(number == 9);

  cl_event mapping = nullptr;
  auto* mapped = static_cast<cl_int*>(clEnqueueMapBuffer(
      queue, first, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0, 16, 0, nullptr, &mapping, nullptr));
  CHECK_OK(clWaitForEvents(1, &mapping));
  mapped[0] = mapped[1] + mapped[2];
  CHECK_OK(clEnqueueUnmapMemObject(queue, first, mapped, 1, &mapping, nullptr));
  CHECK(session.ReadNumber(first) == 16);
}

void ImageCommands() {
  const Session session;
  cl_command_queue queue = session.queue;
  cl_uint formats = 0;
  CHECK_OK(clGetSupportedImageFormats(session.context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, 0,
                                      nullptr, &formats));
  CHECK(formats > 0);
  const auto new_image = [&] {
    return clCreateImage3D(session.context, 0, &kFourNumbers, 2, 2, 2, 0, 0, nullptr, nullptr);
  };
  cl_mem first = new_image();
  cl_mem second = new_image();
  cl_mem buffer = session.NewBuffer(16);
  const size_t one[3] = {1, 1, 1};
  cl_int pixel[4] = {3, 4, 5, 6};
  CHECK_OK(clEnqueueFillImage(queue, first, pixel, kOrigin, one, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueCopyImage(queue, first, second, kOrigin, kOrigin, one, 0, nullptr, nullptr));
  CHECK_OK(clEnqueueCopyImageToBuffer(queue, second, buffer, kOrigin, one, 0, 0, nullptr, nullptr));
  CHECK(session.ReadNumber(buffer) == 3);

  pixel[0] = 11;
  CHECK_OK(
      clEnqueueWriteImage(queue, first, CL_TRUE, kOrigin, one, 0, 0, pixel, 0, nullptr, nullptr));
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
  auto* mapped = static_cast<cl_int*>(clEnqueueMapImage(queue, first, CL_TRUE, CL_MAP_READ, kOrigin,
                                                        one, &row_pitch, &slice_pitch, 0, nullptr,
                                                        nullptr, nullptr));
  CHECK(mapped != nullptr && *mapped == 11);
  CHECK_OK(clEnqueueUnmapMemObject(queue, first, mapped, 0, nullptr, nullptr));

  CHECK_OK(clEnqueueCopyBufferToImage(queue, buffer, first, 0, kOrigin, one, 0, nullptr, nullptr));
  CHECK_OK(
      clEnqueueReadImage(queue, first, CL_TRUE, kOrigin, one, 0, 0, pixel, 0, nullptr, nullptr));
  CHECK(pixel[0] == 3);
}

void EventCommands() {
  const Session session;
  const cl_int start = 40;
  cl_mem sum = session.NewBuffer(sizeof(start), &start);
  cl_kernel add = session.NewKernel(kAddSource, "add");
  SetArgument(add, 0, sum);
  SetArgument(add, 1, 2);

  cl_event gates[2] = {clCreateUserEvent(session.context, nullptr),
                       clCreateUserEvent(session.context, nullptr)};
  // A program may use one variable for both the wait list and the new event.
  cl_event last = nullptr;
  CHECK_OK(clEnqueueBarrierWithWaitList(session.queue, 2, gates, &last));
  CHECK_OK(clEnqueueMarkerWithWaitList(session.queue, 1, &last, &last));
  CHECK_OK(clEnqueueBarrier(session.queue));
  CHECK_OK(clEnqueueTask(session.queue, add, 1, &last, &last));
  CHECK_OK(clFlush(session.queue));
  CHECK_OK(clSetUserEventStatus(gates[0], CL_COMPLETE));
  CHECK(Info<cl_int>(clGetEventInfo, last, CL_EVENT_COMMAND_EXECUTION_STATUS) > CL_RUNNING);
  CHECK_OK(clSetUserEventStatus(gates[1], CL_COMPLETE));
  CHECK_OK(clWaitForEvents(1, &last));
  CHECK(Info<cl_ulong>(clGetEventProfilingInfo, last, CL_PROFILING_COMMAND_END) > 0);
  CHECK(session.ReadNumber(sum) == 42);
}

void ProgramBinaries() {
  const Session session;
  cl_program original = session.NewProgram(kAddSource);
  CHECK_OK(clBuildProgram(original, 0, nullptr, nullptr, nullptr, nullptr));
  const auto size = Info<size_t>(clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES);
  const auto* binary = static_cast<const unsigned char*>(std::malloc(size));
  CHECK_OK(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof(binary),
                            static_cast<void*>(&binary), nullptr));
  cl_int binary_status = 1;
  cl_program copy = clCreateProgramWithBinary(session.context, 1, &session.device, &size, &binary,
                                              &binary_status, nullptr);
  std::free(const_cast<unsigned char*>(binary));
  CHECK_OK(binary_status);
  CHECK_OK(clBuildProgram(copy, 0, nullptr, nullptr, nullptr, nullptr));
  CHECK(Info<cl_int>(clGetProgramBuildInfo, copy, session.device, CL_PROGRAM_BUILD_STATUS) ==
        CL_BUILD_SUCCESS);
  CHECK(clCreateKernel(copy, "add", nullptr) != nullptr);
}

constexpr Case kCases[] = {
    {"kernel_arguments", KernelArguments}, {"buffer_commands", BufferCommands},
    {"image_commands", ImageCommands},     {"event_commands", EventCommands},
    {"program_binaries", ProgramBinaries},
};

}  // namespace

std::span<const Case> CommandCases() { return kCases; }

}  // namespace switchyard::test
