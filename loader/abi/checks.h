// Compile-time checks of the registry against the Khronos headers.

#ifndef SWITCHYARD_LOADER_ABI_CHECKS_H_
#define SWITCHYARD_LOADER_ABI_CHECKS_H_

#include <cstddef>

#include "loader/abi/dispatch_table.h"

namespace switchyard {

template <typename Result, typename... Parameters>
constexpr size_t StackBytes(Result(CL_API_CALL* /*function*/)(Parameters...)) {
  return (size_t{0} + ... + ((sizeof(Parameters) + 3) / 4 * 4));
}

static_assert(sizeof(DispatchTable) == kSlotCount * sizeof(void*));

}  // namespace switchyard

// A slot sits where cl_icd.h has it, or past the end of an older cl_icd.h.
#define SWITCHYARD_CHECK_SLOT(name, slot)                                 \
  static_assert(offsetof(DispatchTable, name) == (slot) * sizeof(void*)); \
  static_assert([]<typename Khronos>(Khronos*) {                          \
    if constexpr (requires { sizeof(Khronos::name); }) {                  \
      return offsetof(Khronos, name) == (slot) * sizeof(void*);           \
    }                                                                     \
    return sizeof(Khronos) <= (slot) * sizeof(void*);                     \
  }(static_cast<cl_icd_dispatch*>(nullptr)))

#define SWITCHYARD_CHECK_STACK_BYTES(name, bytes) \
  static_assert(sizeof(void*) != 4 || StackBytes(static_cast<name##_t*>(nullptr)) == (bytes))

#endif  // SWITCHYARD_LOADER_ABI_CHECKS_H_
