#include "tests/mocks/driver_kernels.h"

#include <cstring>
#include <utility>

#include "tests/mocks/script.h"
#include "tests/mocks/system.h"

namespace switchyard::mock {
namespace {

using fake::kFakeTable;
using BuildCallback = void CL_CALLBACK(cl_program, void*);

cl_mem last_argument = nullptr;

cl_int CL_API_CALL SetArgument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  last_argument = *static_cast<const cl_mem*>(value);
  return kFakeTable.clSetKernelArg(kernel, index, size, value);
}

cl_int CL_API_CALL AddIndex(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t* offset, const size_t* items, const size_t* group,
                            cl_uint count, const cl_event* wait_list, cl_event* event) {
  Misbehave("on_run");
  cl_int status = CL_SUCCESS;
  auto* values = static_cast<cl_uint*>(
      kFakeTable.clEnqueueMapBuffer(queue, last_argument, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                    items[0] * sizeof(cl_uint), 0, nullptr, nullptr, &status));
  if (values == nullptr) return status;
  const size_t done = items[0] - (std::strcmp(Option("kernel", ""), "wrong") == 0 ? 1 : 0);
  for (size_t index = 0; index < done; ++index) values[index] += index;
  kFakeTable.clEnqueueUnmapMemObject(queue, last_argument, values, 0, nullptr, nullptr);
  return kFakeTable.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, items, group, count,
                                           wait_list, event);
}

cl_int CL_API_CALL BuildWithLibrary(cl_program program, cl_uint count, const cl_device_id* devices,
                                    const char* options, BuildCallback* notify, void* user_data) {
  if (Open(Option("compiler")) == nullptr) return CL_BUILD_PROGRAM_FAILURE;
  return kFakeTable.clBuildProgram(program, count, devices, options, notify, user_data);
}

struct LateBuild {
  cl_program program;
  BuildCallback* notify;
  void* user_data;
};

LateBuild late_build;

cl_int CL_API_CALL BuildLater(cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, BuildCallback* notify, void* user_data) {
  if (notify == nullptr)
    return kFakeTable.clBuildProgram(program, count, devices, options, nullptr, nullptr);
  late_build = {program, notify, user_data};
  return CL_SUCCESS;
}

cl_int CL_API_CALL BuildAndFinish(cl_command_queue queue) {
  if (late_build.program != nullptr) {
    const auto [program, notify, user_data] = std::exchange(late_build, {});
    kFakeTable.clBuildProgram(program, 0, nullptr, nullptr, notify, user_data);
  }
  return kFakeTable.clFinish(queue);
}

}  // namespace

void AddIndexKernel(DispatchTable& table) {
  if (Has("compiler")) table.clBuildProgram = BuildWithLibrary;
  table.clSetKernelArg = SetArgument;
  table.clEnqueueNDRangeKernel = AddIndex;
}

void AddLateBuilds(DispatchTable& table) {
  table.clBuildProgram = BuildLater;
  table.clFinish = BuildAndFinish;
}

}  // namespace switchyard::mock
