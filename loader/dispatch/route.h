// This header is the path that every OpenCL call takes: it finds the function that serves a given
// handle.

#ifndef SWITCHYARD_LOADER_DISPATCH_ROUTE_H_
#define SWITCHYARD_LOADER_DISPATCH_ROUTE_H_

#include <cstdint>

#include "loader/abi/handle.h"
#include "loader/abi/slots.h"
#include "loader/base/compiler.h"

SWITCHYARD_BEGIN_HIDDEN
namespace switchyard {

// Each OpenCL function has a gate, which is a word that the call's handle is compared with. That
// one comparison selects one of three paths. "Direct" calls through the driver's dispatch table.
// "Inspect first" checks that table for the ICD 2 tag and for an empty entry. "Fallback" calls
// through a table of the loader, which leads to the layers or reports an error.
//
//   gate          set when                                      a handle        NULL
//   kGateOpen     every driver is ICD 1, and has the function   direct          fallback
//   kGateInspect  a driver may be ICD 2, or lack the function   inspect first   fallback
//   kGateShut     a layer or a feature hooks the function       fallback        fallback
using Gate = uintptr_t;

inline constexpr Gate kGateOpen = 0;
inline constexpr Gate kGateShut = UINTPTR_MAX;

SWITCHYARD_ALWAYS_INLINE constexpr bool GoesDirect(Gate gate, uintptr_t handle) {
  return handle > gate;
}

#ifdef SWITCHYARD_X86_64
// This gate is the lowest signed number, so subtracting any address from it overflows. The
// comparison in GoesDirect has already set the processor's overflow flag, so MustInspect costs only
// a jump.
inline constexpr Gate kGateInspect = Gate{1} << 63;
inline constexpr uintptr_t kHighestAddress = INTPTR_MAX;
SWITCHYARD_ALWAYS_INLINE constexpr bool MustInspect(Gate gate, uintptr_t handle) {
  return SignedDifferenceOverflows(gate, handle);
}
#else
inline constexpr Gate kGateInspect = UINTPTR_MAX - 1;
inline constexpr uintptr_t kHighestAddress = UINTPTR_MAX - sizeof(void*);
SWITCHYARD_ALWAYS_INLINE constexpr bool MustInspect(Gate gate, uintptr_t handle) {
  return gate == kGateInspect && handle != 0;
}
#endif

// Whether GoesDirect and MustInspect behave for `handle` as the table of gates above says.
constexpr bool MatchesGateTable(uintptr_t handle) {
  const bool is_handle = handle != 0;
  return GoesDirect(kGateOpen, handle) == is_handle && !MustInspect(kGateOpen, handle) &&
         !GoesDirect(kGateInspect, handle) && MustInspect(kGateInspect, handle) == is_handle &&
         !GoesDirect(kGateShut, handle) && !MustInspect(kGateShut, handle);
}
static_assert(MatchesGateTable(0));
static_assert(MatchesGateTable(1));
static_assert(MatchesGateTable(kHighestAddress));

struct Gates {
  Gate of[kSlotCount];
};

// The exported entry points use entry_gates. The bottom table, which is the dispatch table beneath
// the layers, uses bottom_gates. Non-atomic reads are enough, because a gate changes before any
// thread can get a handle for which the old value would be wrong.
extern Gates entry_gates;
extern Gates bottom_gates;

// Points to the table for the calls that an entry point does not send straight to a driver. The
// pointer is read atomically, because layers are removed at exit while other threads may be
// calling.
using Routes = const DispatchTable*;

SWITCHYARD_ALWAYS_INLINE const DispatchTable& Load(const Routes& routes) {
  return *AtomicLoad<kRelaxed>(routes);
}

// Returns the driver's table for `handle`, or else the table that `fallback` returns. The caller
// makes the call itself, because compilers leave the arguments in place only when there is a single
// tail call.
template <auto kSlot, typename Fallback>
SWITCHYARD_ALWAYS_INLINE const DispatchTable& ChooseTable(const void* handle, const Gates& gates,
                                                          Fallback fallback) {
  const Gate gate = gates.of[SlotNumber<kSlot>()];
  const auto address = reinterpret_cast<uintptr_t>(handle);
  if (GoesDirect(gate, address)) [[likely]]
    return *AsObject(handle).table;
  if (MustInspect(gate, address)) {
    const DispatchTable& table = *AsObject(handle).table;
    // An ICD 2 table needs no check for null, because the loader put a stub in each entry that the
    // driver lacks.
    if (IsIcd2(table)) return *AsObject(handle).dispatch_data;
    if (table.*kSlot != nullptr) [[likely]]
      return table;
  }
  return fallback();
}

// Returns the function that an exported entry point must call for `handle`.
template <auto kSlot>
SWITCHYARD_ALWAYS_INLINE auto EntryFunction(const void* handle, const Routes& routes) {
  const auto fallback = [&]() -> const DispatchTable& { return Load(routes); };
  return ChooseTable<kSlot>(handle, entry_gates, fallback).*kSlot;
}

// Returns the driver's function for `handle`, bypassing layers and other hooks. If the handle is
// NULL or the driver lacks the function, returns a stub that reports an error.
template <auto kSlot>
SWITCHYARD_ALWAYS_INLINE auto DriverFunction(const void* handle) {
  const auto fallback = []() -> const DispatchTable& { return kStubTable; };
  return ChooseTable<kSlot>(handle, bottom_gates, fallback).*kSlot;
}

}  // namespace switchyard
SWITCHYARD_END_HIDDEN

#endif  // SWITCHYARD_LOADER_DISPATCH_ROUTE_H_
