// What each of the small programs starts from. They are plain OpenCL, and run on any driver.

#ifndef SWITCHYARD_TESTS_LAYERS_PROGRAMS_SETTING_H_
#define SWITCHYARD_TESTS_LAYERS_PROGRAMS_SETTING_H_

#include "tests/probe/loader.h"

// FAULT marks the call that the check layer must report. NOTED marks the other calls that it must
// name in notes. Each macro prints its file and line. The whole statement must be on one line,
// since a PDB file gives only one line for a statement.
#define FAULT(call) (::switchyard::programs::SayLine("fault", __FILE__, __LINE__), (call))
#define NOTED(call) (::switchyard::programs::SayLine("note", __FILE__, __LINE__), (call))

namespace switchyard::programs {

using mock::Say;
using probe::Step;

inline constexpr size_t kCount = 64;
inline constexpr size_t kBytes = kCount * sizeof(cl_int);

// These are there for each program, and are released after it. The buffer has kCount zeros.
extern cl_platform_id platform;
extern cl_device_id device;
extern cl_context context;
extern cl_command_queue queue;
extern cl_mem buffer;
extern cl_int numbers[kCount];

void SayLine(const char* label, const char* file, int line);

cl_context NewContext();
cl_command_queue NewQueue(cl_command_queue_properties bits = 0);
cl_mem NewBuffer(cl_mem_flags flags = 0, size_t size = kBytes);
cl_mem NewImage();
cl_program NewProgram(const char* source);

// setting.cc has their source. Each is released after the program.
cl_kernel Kernel(const char* name);
cl_program BuiltProgram();

// The kernel `fill`, with `buffer` and 7 as its arguments.
cl_kernel ReadyKernel();

template <typename Value>
cl_int SetArgument(cl_kernel kernel, cl_uint index, Value value) {
  return CL(clSetKernelArg)(kernel, index, sizeof(value), static_cast<const void*>(&value));
}

// They are macros so that a finding has the line of the program that uses them.
#define LAUNCH(kernel, global, local) \
  CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, global, local, 0, nullptr, nullptr)
#define READ(memory, offset, size) \
  CL(clEnqueueReadBuffer)(queue, memory, CL_TRUE, offset, size, numbers, 0, nullptr, nullptr)
#define START_WRITE(memory, source, event) \
  CL(clEnqueueWriteBuffer)(queue, memory, CL_FALSE, 0, kBytes, source, 0, nullptr, event)
#define MAP(memory, flags) \
  CL(clEnqueueMapBuffer)(queue, memory, CL_TRUE, flags, 0, kBytes, 0, nullptr, nullptr, nullptr)
#define UNMAP(memory, pointer) \
  CL(clEnqueueUnmapMemObject)(queue, memory, pointer, 0, nullptr, nullptr)
#define CREATE_BUFFER(owner) CL(clCreateBuffer)(owner, 0, kBytes, nullptr, nullptr)

std::span<const Step> CorrectPrograms();
std::span<const Step> FailingCalls();
std::span<const Step> Misuses();

}  // namespace switchyard::programs

#endif  // SWITCHYARD_TESTS_LAYERS_PROGRAMS_SETTING_H_
