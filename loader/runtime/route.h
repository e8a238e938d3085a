// The call path: from a handle to the function that serves it.

#ifndef SWITCHYARD_LOADER_RUNTIME_ROUTE_H_
#define SWITCHYARD_LOADER_RUNTIME_ROUTE_H_

#include <cstdint>
#include <type_traits>

#include "loader/abi/handle.h"

// Hidden, so that these are reached directly and not through the GOT.
#pragma GCC visibility push(hidden)
namespace switchyard {

// A word that every handle is compared with. That one comparison tells which way the call takes:
//
//   gate          set when                  a handle        NULL
//   kGateOpen     every driver is ICD 1     direct          fallback
//   kGateInspect  a driver may be ICD 2     inspect first   fallback
//   kGateShut     there are layers          fallback        fallback
using Gate = uintptr_t;

inline constexpr Gate kGateOpen = 0;
inline constexpr Gate kGateShut = UINTPTR_MAX;

[[gnu::always_inline]] constexpr bool GoesDirect(Gate gate, uintptr_t handle) {
  return handle > gate;
}

#ifdef __x86_64__
// This gate is the lowest signed number, so subtracting any address from it overflows. The
// processor has noted that while it compared the two for GoesDirect, and asking costs only a jump.
inline constexpr Gate kGateInspect = Gate{1} << 63;
inline constexpr uintptr_t kHighestAddress = INTPTR_MAX;
[[gnu::always_inline]] constexpr bool MustInspect(Gate gate, uintptr_t handle) {
  intptr_t unused = 0;
  return __builtin_sub_overflow(static_cast<intptr_t>(gate), static_cast<intptr_t>(handle),
                                &unused);
}
#else
inline constexpr Gate kGateInspect = UINTPTR_MAX - 1;
inline constexpr uintptr_t kHighestAddress = UINTPTR_MAX - sizeof(void*);
[[gnu::always_inline]] constexpr bool MustInspect(Gate gate, uintptr_t handle) {
  return gate == kGateInspect && handle != 0;
}
#endif

// The table above.
constexpr bool FollowsTheTable(uintptr_t handle) {
  const bool is_handle = handle != 0;
  return GoesDirect(kGateOpen, handle) == is_handle && !MustInspect(kGateOpen, handle) &&
         !GoesDirect(kGateInspect, handle) && MustInspect(kGateInspect, handle) == is_handle &&
         !GoesDirect(kGateShut, handle) && !MustInspect(kGateShut, handle);
}
static_assert(FollowsTheTable(0));
static_assert(FollowsTheTable(1));
static_assert(FollowsTheTable(kHighestAddress));

// For the entry points, and for the table beneath the layers. Start-up writes each once, before
// any other thread can get a handle from us, so plain reads do.
extern Gate entry_gate;
extern Gate bottom_gate;

// In place of the entry gate, for the two queries whose answer may hold a platform. It is also shut
// while programs have stand-ins, so that no other call pays for those.
extern Gate answer_gate;

// Atomic, because exit takes layers out of the chain while other threads may be calling.
template <auto kSlot>
[[gnu::always_inline]] inline auto LoadSlot(const DispatchTable& table) {
  return __atomic_load_n(&(table.*kSlot), __ATOMIC_RELAXED);
}

// The driver's function for `handle`, or else `fallback`: a function, or a table that has one.
// It returns the function for the caller to call, because compilers keep arguments in place only
// when there is a single tail call.
template <auto kSlot, typename Fallback>
[[gnu::always_inline]] inline auto Route(const void* handle, Gate gate, Fallback& fallback) {
  const auto address = reinterpret_cast<uintptr_t>(handle);
  if (GoesDirect(gate, address)) [[likely]] {
    if (const auto function = AsObject(handle).table->*kSlot) [[likely]]
      return function;
  } else if (MustInspect(gate, address)) {
    const DispatchTable& table = *AsObject(handle).table;
    // A loader's own table has a stub wherever the driver has nothing.
    if (IsIcd2(table)) return AsObject(handle).dispatch_data->*kSlot;
    if (const auto function = table.*kSlot) [[likely]]
      return function;
  }
  if constexpr (std::is_function_v<Fallback>) {
    return &fallback;
  } else {
    return LoadSlot<kSlot>(fallback);
  }
}

}  // namespace switchyard
#pragma GCC visibility pop

#endif  // SWITCHYARD_LOADER_RUNTIME_ROUTE_H_
