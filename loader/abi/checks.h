// These macros check at compile time that registry.txt agrees with the Khronos headers. The
// generated slot_data.cc uses them for each slot, which is an entry of the dispatch table.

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

// Checks that a slot has the same offset as in cl_icd.h. If an older cl_icd.h lacks the slot, the
// slot must lie past the end of that header's table.
#define SWITCHYARD_CHECK_SLOT(name, slot)                                 \
  static_assert(offsetof(DispatchTable, name) == (slot) * sizeof(void*)); \
  static_assert([]<typename Khronos>(Khronos*) {                          \
    if constexpr (requires { sizeof(Khronos::name); }) {                  \
      return offsetof(Khronos, name) == (slot) * sizeof(void*);           \
    }                                                                     \
    return sizeof(Khronos) <= (slot) * sizeof(void*);                     \
  }(static_cast<cl_icd_dispatch*>(nullptr)))

// On 32-bit targets, checks the size of a function's arguments, which is part of its stdcall name.
#define SWITCHYARD_CHECK_STACK_BYTES(name, bytes) \
  static_assert(sizeof(void*) != 4 || StackBytes(static_cast<name##_t*>(nullptr)) == (bytes))

#endif  // SWITCHYARD_LOADER_ABI_CHECKS_H_
