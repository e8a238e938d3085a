// This header implements the way in which every clGet*Info function returns its result.

#ifndef SWITCHYARD_LOADER_ABI_ANSWER_H_
#define SWITCHYARD_LOADER_ABI_ANSWER_H_

#include <cstring>

#include "loader/abi/opencl.h"

namespace switchyard {

// Copies `answer` into the caller's buffer `value` of `size` bytes, and sets *size_ret. If the
// buffer is too small, returns CL_INVALID_VALUE and writes to neither output.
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
