// Fail reports an error in the way that an OpenCL function's result type requires: as the cl_int
// result, or through errcode_ret with a null result. A void function reports nothing.

#ifndef SWITCHYARD_LOADER_ABI_FAIL_H_
#define SWITCHYARD_LOADER_ABI_FAIL_H_

#include <type_traits>

#include "loader/abi/opencl.h"

namespace switchyard {

template <typename Result>
Result Fail([[maybe_unused]] cl_int error, [[maybe_unused]] cl_int* errcode_ret) {
  if constexpr (std::is_same_v<Result, cl_int>) {
    return error;
  } else if constexpr (std::is_pointer_v<Result>) {
    if (errcode_ret != nullptr) *errcode_ret = error;
    return nullptr;
  }
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_ABI_FAIL_H_
