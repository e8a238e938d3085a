// This header describes the start of every driver object, as cl_khr_icd defines it, and finds the
// dispatch table of a handle. An ICD 1 object is served by the driver's table. An ICD 2 driver puts
// a tag in its table, and its objects are served by a table that the loader fills.

#ifndef SWITCHYARD_LOADER_ABI_HANDLE_H_
#define SWITCHYARD_LOADER_ABI_HANDLE_H_

#include <cstdint>
#include <cstring>

#include "loader/abi/dispatch_table.h"
#include "loader/base/compiler.h"

namespace switchyard {

struct SWITCHYARD_MAY_ALIAS Object {
  const DispatchTable* table;
  const DispatchTable* dispatch_data;  // Exists only in ICD 2 objects.
};

inline const Object& AsObject(const void* handle) { return *static_cast<const Object*>(handle); }

template <typename Function>
bool IsIcd2Tag(Function* slot) {
  return reinterpret_cast<intptr_t>(slot) == CL_ICD2_TAG_KHR;
}

SWITCHYARD_ALWAYS_INLINE bool IsIcd2(const DispatchTable& table) {
#ifdef SWITCHYARD_X86_64
  // Comparing the upper half is enough, because no address has the same upper half as the tag. A
  // 32-bit constant also fits in the compare instruction.
  uint32_t upper_half = 0;
  std::memcpy(&upper_half, reinterpret_cast<const char*>(&table) + 4, sizeof(upper_half));
  return upper_half == CL_ICD2_TAG_KHR >> 32;
#else
  return IsIcd2Tag(table.clGetPlatformIDs);
#endif
}

// The table that serves calls on `handle`.
inline const DispatchTable& TableOf(const void* handle) {
  const Object& object = AsObject(handle);
  return IsIcd2(*object.table) ? *object.dispatch_data : *object.table;
}

// Calls the driver's function `kSlot` directly, for the loader's own queries. Returns
// CL_INVALID_OPERATION if the driver lacks the function.
template <auto kSlot, typename Handle, typename... Arguments>
cl_int Ask(Handle handle, Arguments... arguments) {
  const auto function = TableOf(handle).*kSlot;
  return function != nullptr ? function(handle, arguments...) : CL_INVALID_OPERATION;
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_ABI_HANDLE_H_
