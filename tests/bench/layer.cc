// A layer that only forwards clSetKernelArg, for loaders of either generation.

#include "loader/abi/answer.h"
#include "loader/abi/dispatch_table.h"

namespace switchyard::bench {
namespace {

clSetKernelArg_t* next = nullptr;

cl_int CL_API_CALL SetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return next(kernel, index, size, value);
}

constexpr DispatchTable kTable = {.clSetKernelArg = SetKernelArg};

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void* value, size_t* size_ret) {
  const cl_uint version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return Answer(&version, sizeof(version), size, value, size_ret);
}

cl_int clInitLayer(cl_uint entries, const DispatchTable* below, cl_uint* entries_ret,
                   const DispatchTable** table_ret) {
  next = below->clSetKernelArg;
  *entries_ret = entries;
  *table_ret = &kTable;
  return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint entries, const DispatchTable* below, cl_uint* entries_ret,
                                 const DispatchTable** table_ret, const cl_properties* /*unused*/) {
  return clInitLayer(entries, below, entries_ret, table_ret);
}
}
#pragma GCC visibility pop

}  // namespace switchyard::bench
