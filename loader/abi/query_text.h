// This header reads a string of unknown length from a clGet*Info function.

#ifndef SWITCHYARD_LOADER_ABI_QUERY_TEXT_H_
#define SWITCHYARD_LOADER_ABI_QUERY_TEXT_H_

#include <cstring>

#include "loader/abi/opencl.h"
#include "loader/base/limits.h"
#include "loader/base/text.h"

namespace switchyard {

// Reads a string by calling query(size, value, size_ret). The string need not end in a NUL. `text`
// is empty after a failure.
template <typename Query>
cl_int QueryText(Query query, Text& text) {
  text.Truncate(0);
  size_t size = 0;
  cl_int status = query(size_t{0}, nullptr, &size);
  if (status != CL_SUCCESS || size == 0) return status;
  char* room = size <= kMaxAnswerBytes ? text.Extend(size) : nullptr;
  if (room == nullptr) return CL_OUT_OF_HOST_MEMORY;
  std::memset(room, 0, size);
  status = query(size, room, &size);
  text.Truncate(status == CL_SUCCESS ? std::strlen(room) : 0);
  return status;
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_ABI_QUERY_TEXT_H_
