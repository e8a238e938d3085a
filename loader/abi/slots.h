// This header treats a dispatch table as an array of numbered entries, called slots, and gives the
// name of each slot.

#ifndef SWITCHYARD_LOADER_ABI_SLOTS_H_
#define SWITCHYARD_LOADER_ABI_SLOTS_H_

#include <cstring>
#include <string_view>

#include "loader/abi/dispatch_table.h"
#include "loader/abi/fail.h"
#include "loader/base/compiler.h"

SWITCHYARD_BEGIN_HIDDEN
namespace switchyard {

// This table holds the functions of namespace stub, which only report an error. Each slot has its
// own stub, because one shared stub would corrupt the stack under stdcall. A slot is null if its
// function does not exist on this operating system.
extern const DispatchTable kStubTable;

// How many slots an ICD 1 table of that OpenCL version is sure to have.
unsigned SlotsPromisedBy(cl_version version);

// The names of all slots in order, each ending in a NUL. A name is empty if its function does not
// exist on this operating system. Unlike an array of pointers, one string needs no relocations.
extern const char kSlotNames[];

inline const char* NextSlotName(const char* name) { return name + std::strlen(name) + 1; }

// Returns the number of the slot called `name`, or kSlotCount if there is no such slot.
inline unsigned FindSlot(std::string_view name) {
  unsigned slot = 0;
  for (const char* next = kSlotNames; slot < kSlotCount && name != next; ++slot) {
    next = NextSlotName(next);
  }
  return slot;
}

using Slot SWITCHYARD_MAY_ALIAS = void*;

inline Slot* SlotsOf(DispatchTable& table) { return reinterpret_cast<Slot*>(&table); }
inline const Slot* SlotsOf(const DispatchTable& table) {
  return reinterpret_cast<const Slot*>(&table);
}

// The number of a slot. The compiler folds this to a constant.
template <auto kSlot>
SWITCHYARD_ALWAYS_INLINE size_t SlotNumber() {
  return reinterpret_cast<const Slot*>(&(kStubTable.*kSlot)) - SlotsOf(kStubTable);
}

}  // namespace switchyard
SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_ABI_SLOTS_H_
