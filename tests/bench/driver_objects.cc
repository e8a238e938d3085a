// Adds objects to the driver that does nothing, since the check layer refuses made-up handles. Each
// is only a block of the heap. The one kernel is `kernel void k(global int* out, int count)`.

#include <cstdlib>

#include "loader/abi/answer.h"
#include "loader/abi/handle.h"

namespace switchyard::bench {
namespace {

const DispatchTable* own_table = nullptr;

template <typename Handle>
Handle New(cl_int* errcode_ret = nullptr) {
  auto* object = static_cast<Object*>(std::malloc(sizeof(Object)));
  if (object == nullptr) std::abort();
  object->table = own_table;
  if (errcode_ret != nullptr) *errcode_ret = CL_SUCCESS;
  return reinterpret_cast<Handle>(object);
}

cl_int Delete(void* object) {
  std::free(object);
  return CL_SUCCESS;
}

cl_int AnswerText(const char* text, size_t size, void* value, size_t* size_ret) {
  return Answer(text, std::strlen(text) + 1, size, value, size_ret);
}

cl_int AnswerNumber(cl_uint number, size_t size, void* value, size_t* size_ret) {
  return Answer(&number, sizeof(number), size, value, size_ret);
}

cl_int CL_API_CALL GetArgumentInfo(cl_kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                                   void* value, size_t* size_ret) {
  if (name == CL_KERNEL_ARG_TYPE_NAME)
    return AnswerText(index == 0 ? "int*" : "int", size, value, size_ret);
  if (name != CL_KERNEL_ARG_ADDRESS_QUALIFIER) return CL_INVALID_VALUE;
  return AnswerNumber(index == 0 ? CL_KERNEL_ARG_ADDRESS_GLOBAL : CL_KERNEL_ARG_ADDRESS_PRIVATE,
                      size, value, size_ret);
}

}  // namespace

void AddObjects(DispatchTable& table) {
  static cl_device_id device = nullptr;
  own_table = &table;
  if (device == nullptr) device = New<cl_device_id>();
  table.clCreateContextFromType = [](auto, auto, auto, auto, cl_int* error) {
    return New<cl_context>(error);
  };
  table.clCreateCommandQueue = [](auto, auto, auto, cl_int* error) {
    return New<cl_command_queue>(error);
  };
  table.clCreateBuffer = [](auto, auto, auto, auto, cl_int* error) { return New<cl_mem>(error); };
  table.clCreateProgramWithSource = [](auto, auto, auto, auto, cl_int* error) {
    return New<cl_program>(error);
  };
  table.clCreateKernel = [](auto, auto, cl_int* error) { return New<cl_kernel>(error); };
  table.clEnqueueTask = [](auto, auto, auto, auto, cl_event* event) {
    *event = New<cl_event>();
    return CL_SUCCESS;
  };
  table.clReleaseEvent = [](cl_event event) { return Delete(event); };
  table.clReleaseMemObject = [](cl_mem memory) { return Delete(memory); };
  table.clGetContextInfo = [](auto, auto, auto... answer) {
    return Answer(static_cast<void*>(&device), sizeof(void*), answer...);
  };
  table.clGetDeviceInfo = [](auto, auto, auto... answer) {
    return AnswerText("OpenCL 3.0", answer...);
  };
  table.clGetKernelInfo = [](auto, cl_kernel_info name, auto... answer) {
    return name == CL_KERNEL_NUM_ARGS ? AnswerNumber(2, answer...) : AnswerText("k", answer...);
  };
  table.clGetKernelArgInfo = GetArgumentInfo;
}

}  // namespace switchyard::bench
