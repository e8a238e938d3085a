// Writes the answer of a clGet*Info function through the function's last three parameters.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_REPLY_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_REPLY_H_

#include <cstring>
#include <string_view>
#include <type_traits>

#include "loader/abi/answer.h"

namespace switchyard::fake {

struct Reply {
  cl_int Bytes(const void* bytes, size_t count) const {
    return Answer(count != 0 ? bytes : "", count, size, value, size_ret);
  }

  // The caller names the type, since the specification fixes the size of each answer.
  template <typename Type>
  cl_int Value(std::type_identity_t<Type> answer) const {
    return Bytes(&answer, sizeof(Type));
  }

  template <typename Items>
  cl_int List(const Items& items) const {
    return Bytes(items.begin(), items.size() * sizeof(*items.begin()));
  }

  cl_int String(std::string_view text) const {
    if (value != nullptr) {
      if (size <= text.size()) return CL_INVALID_VALUE;
      if (!text.empty()) std::memcpy(value, text.data(), text.size());
      static_cast<char*>(value)[text.size()] = '\0';
    }
    if (size_ret != nullptr) *size_ret = text.size() + 1;
    return CL_SUCCESS;
  }

  size_t size;
  void* value;
  size_t* size_ret;
};

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_REPLY_H_
