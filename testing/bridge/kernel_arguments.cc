// clSetKernelArg receives bytes with no type. The bridge treats the bytes as a handle if they equal
// the address of a memory object's or a sampler's wrapper. The exception is an argument that is
// known to be a number.

#include <algorithm>
#include <cstring>
#include <string_view>

#include "testing/bridge/forward.h"
#include "testing/bridge/table_parts.h"

namespace switchyard::bridge {
namespace {

const Wrapper* FindWrapperIn(const void* value, size_t size) {
  void* handle = nullptr;
  if (value == nullptr || size != sizeof(handle)) return nullptr;
  // The value need not be aligned.
  std::memcpy(static_cast<void*>(&handle), value, size);
  const Wrapper* memory_object = FindWrapper(kTypeOf<cl_mem>, handle);
  return memory_object != nullptr ? memory_object : FindWrapper(kTypeOf<cl_sampler>, handle);
}

// A driver has to report an argument's type only if the program was built with -cl-kernel-arg-info.
bool IsKnownToTakeNumber(cl_kernel kernel, cl_uint index) {
  static constexpr std::string_view kTypes[] = {"int", "uint", "float", "long", "ulong", "double"};
  char type[256] = {};
  return SWITCHYARD_FORWARD(clGetKernelArgInfo)(kernel, index, CL_KERNEL_ARG_TYPE_NAME,
                                                sizeof(type) - 1, type, nullptr) == CL_SUCCESS &&
         std::ranges::count(kTypes, std::string_view(type)) != 0;
}

cl_int CL_API_CALL SetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  const Wrapper* wrapper = FindWrapperIn(value, size);
  if (wrapper != nullptr && !IsKnownToTakeNumber(kernel, index)) {
    value = static_cast<const void*>(&wrapper->host);
  }
  return SWITCHYARD_FORWARD(clSetKernelArg)(kernel, index, size, value);
}

}  // namespace

void AddKernelArguments(DispatchTable& table) { table.clSetKernelArg = SetKernelArg; }

}  // namespace switchyard::bridge
