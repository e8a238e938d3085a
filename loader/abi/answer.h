#ifndef SWITCHYARD_LOADER_ABI_ANSWER_H_
#define SWITCHYARD_LOADER_ABI_ANSWER_H_

#include <cstring>

#include "loader/abi/opencl.h"

namespace switchyard {

// Ends a clGet*Info call. A buffer that is too small gets nothing written anywhere.
inline cl_int Answer(const void* answer, size_t answer_size, size_t size, void* value,
                     size_t* size_ret) {
  if (value != nullptr) {
    if (size < answer_size) return CL_INVALID_VALUE;
    std::memcpy(value, answer, answer_size);
  }
  if (size_ret != nullptr) *size_ret = answer_size;
  return CL_SUCCESS;
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_ABI_ANSWER_H_
