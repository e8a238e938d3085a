// A dispatch table as numbered slots.

#ifndef SWITCHYARD_LOADER_ABI_SLOTS_H_
#define SWITCHYARD_LOADER_ABI_SLOTS_H_

#include <cstring>

#include "loader/abi/dispatch_table.h"
#include "loader/abi/fail.h"

#pragma GCC visibility push(hidden)
namespace switchyard {

// Gives each slot that this platform has its function of namespace stub, which only reports an
// error. One shared stub would corrupt the stack under stdcall.
void FillWithStubs(DispatchTable& table);

// Every slot's name in order, each ending in a NUL. Unlike pointers, this needs no relocations.
extern const char kSlotNames[];

inline const char* NextSlotName(const char* name) { return name + std::strlen(name) + 1; }

using Slot [[gnu::may_alias]] = void*;

inline Slot* SlotsOf(DispatchTable& table) { return reinterpret_cast<Slot*>(&table); }
inline const Slot* SlotsOf(const DispatchTable& table) {
  return reinterpret_cast<const Slot*>(&table);
}

}  // namespace switchyard
#pragma GCC visibility pop

#endif  // SWITCHYARD_LOADER_ABI_SLOTS_H_
