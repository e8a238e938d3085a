// This header wraps the compiler extensions that the project needs, such as attributes and atomic
// operations, so that other code need not know each compiler's syntax.
//
// Code that is built for Windows uses compiler extensions only through this header. clang-cl gets
// Microsoft's syntax here, so that the tests check the code that cl.exe would be given.
//
// //loader/optional is C99. It uses the macros for hidden declarations, and the C section at the
// end of this file.

#ifndef SWITCHYARD_LOADER_BASE_COMPILER_H_
#define SWITCHYARD_LOADER_BASE_COMPILER_H_

#ifdef __cplusplus
#include <cstdint>
#include <type_traits>

#ifdef _MSC_VER
#include <atomic>
#include <cstdlib>
#endif
#endif

// The processor. ARM64EC code defines _M_X64, and loads the same libraries as x86-64 code.
#if defined(__x86_64__) || defined(_M_X64)
#define SWITCHYARD_X86_64
#elif defined(__i386__) || defined(_M_IX86)
#define SWITCHYARD_X86_32
#elif defined(__aarch64__) || defined(_M_ARM64)
#define SWITCHYARD_ARM64
#endif

// Attributes.
//
//   SWITCHYARD_ALWAYS_INLINE   In place of `inline`, for a function on the call path.
//   SWITCHYARD_COLD            A function that is seldom called.
//   SWITCHYARD_MAY_ALIAS       A type through which objects of other types are read.
//   SWITCHYARD_RACES_SAFELY    A function whose data race is intended.
//   SWITCHYARD_PROCESS_ENTRY   A function that starts with the stack of a new process, which is not
//                              aligned as after a call.
//   SWITCHYARD_EXPORT          A function that a shared library exports. On Windows a .def file
//                              lists the exports. A private loader exports nothing.
//   SWITCHYARD_BEGIN_HIDDEN,   The declarations between these are reached directly, and not through
//   SWITCHYARD_END_HIDDEN      the dynamic linker's tables.
//
// A source file may use one of the next two macros, at namespace scope. Each macro works only in a
// program or library that links a C runtime.
//
//   SWITCHYARD_RUN_AT_START(function)   Calls the function before ordinary static constructors.
//   SWITCHYARD_RUN_AT_EXIT(function)    Calls the function after ordinary static destructors.
//
// SWITCHYARD_STACK_POSITION() is an address at the start of the calling function's stack frame.
// SWITCHYARD_RETURN_ADDRESS() is the address to which the calling function will return.

#ifdef _MSC_VER

#define SWITCHYARD_ALWAYS_INLINE __forceinline
#define SWITCHYARD_COLD __declspec(noinline)
// Microsoft's compilers do no type-based alias analysis, and have no ThreadSanitizer.
#define SWITCHYARD_MAY_ALIAS
#define SWITCHYARD_RACES_SAFELY
#define SWITCHYARD_PROCESS_ENTRY
#define SWITCHYARD_BEGIN_HIDDEN
#define SWITCHYARD_END_HIDDEN

// The C runtime initialises the variables of libraries before the program's own. Warning 4073 only
// notes that this file counts as a library.
#define SWITCHYARD_RUN_AT_START(function)                   \
  __pragma(warning(disable : 4073)) __pragma(init_seg(lib)) \
      [[maybe_unused]] static const bool has_run_at_start = (function(), true)

// Static destructors and exit handlers share one list, which runs from the last to the first.
#define SWITCHYARD_RUN_AT_EXIT(function) \
  SWITCHYARD_RUN_AT_START([] { std::atexit([] { function(); }); })

#ifdef __cplusplus
extern "C" void* _AddressOfReturnAddress();
#pragma intrinsic(_AddressOfReturnAddress)
extern "C" void* _ReturnAddress();
#pragma intrinsic(_ReturnAddress)
#endif
#define SWITCHYARD_STACK_POSITION() reinterpret_cast<uintptr_t>(_AddressOfReturnAddress())
#define SWITCHYARD_RETURN_ADDRESS() reinterpret_cast<uintptr_t>(_ReturnAddress())

#else

#define SWITCHYARD_ALWAYS_INLINE [[gnu::always_inline]] inline
#define SWITCHYARD_COLD [[gnu::cold]]
#define SWITCHYARD_MAY_ALIAS [[gnu::may_alias]]
#define SWITCHYARD_RACES_SAFELY [[gnu::noinline]] __attribute__((no_sanitize("thread")))
#if defined(SWITCHYARD_X86_64) || defined(SWITCHYARD_X86_32)
#define SWITCHYARD_PROCESS_ENTRY [[gnu::force_align_arg_pointer]]
#else
#define SWITCHYARD_PROCESS_ENTRY
#endif
#define SWITCHYARD_BEGIN_HIDDEN _Pragma("GCC visibility push(hidden)")
#define SWITCHYARD_END_HIDDEN _Pragma("GCC visibility pop")

// 101 is the first priority that a program may use.
#define SWITCHYARD_RUN_AT_START(function)                            \
  [[gnu::constructor(101)]] static void RunAtStart() { function(); } \
  static_assert(true)
#define SWITCHYARD_RUN_AT_EXIT(function)                           \
  [[gnu::destructor(101)]] static void RunAtExit() { function(); } \
  static_assert(true)

#define SWITCHYARD_STACK_POSITION() reinterpret_cast<uintptr_t>(__builtin_frame_address(0))
#define SWITCHYARD_RETURN_ADDRESS() reinterpret_cast<uintptr_t>(__builtin_return_address(0))

#endif

#if defined(_WIN32) || defined(SWITCHYARD_PRIVATE)
#define SWITCHYARD_EXPORT
#else
#define SWITCHYARD_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus

namespace switchyard {

// Atomic operations on plain integers and pointers, which may be in shared memory or in a struct
// that is copied. The orders are those of std::memory_order.
//
// The gcc version uses built-in functions, because std::atomic_ref needs the C++ runtime when gcc's
// standard library is hardened.

#ifdef _MSC_VER

inline constexpr auto kRelaxed = std::memory_order_relaxed;
inline constexpr auto kAcquire = std::memory_order_acquire;
inline constexpr auto kRelease = std::memory_order_release;

template <auto kOrder, typename Value>
SWITCHYARD_ALWAYS_INLINE Value AtomicLoad(const Value& shared) {
  return std::atomic_ref<Value>(const_cast<Value&>(shared)).load(kOrder);
}

template <auto kOrder, typename Value>
SWITCHYARD_ALWAYS_INLINE void AtomicStore(Value& shared, std::type_identity_t<Value> value) {
  std::atomic_ref<Value>(shared).store(value, kOrder);
}

// Adds one, in relaxed order, and returns the earlier value.
template <typename Value>
Value AtomicIncrement(Value& shared) {
  return std::atomic_ref<Value>(shared).fetch_add(1, kRelaxed);
}

// Stores `desired` if `shared` equals `expected`, with acquire and release order. Returns false if
// `shared` had another value.
template <typename Value>
bool AtomicReplace(Value& shared, Value expected, Value desired) {
  return std::atomic_ref<Value>(shared).compare_exchange_strong(expected, desired,
                                                                std::memory_order_acq_rel);
}

// Whether the difference of the two, taken as signed numbers, overflows.
SWITCHYARD_ALWAYS_INLINE constexpr bool SignedDifferenceOverflows(uintptr_t left, uintptr_t right) {
  return static_cast<intptr_t>((left ^ right) & (left ^ (left - right))) < 0;
}

#else

inline constexpr int kRelaxed = __ATOMIC_RELAXED;
inline constexpr int kAcquire = __ATOMIC_ACQUIRE;
inline constexpr int kRelease = __ATOMIC_RELEASE;

template <auto kOrder, typename Value>
SWITCHYARD_ALWAYS_INLINE Value AtomicLoad(const Value& shared) {
  return __atomic_load_n(&shared, kOrder);
}

template <auto kOrder, typename Value>
SWITCHYARD_ALWAYS_INLINE void AtomicStore(Value& shared, std::type_identity_t<Value> value) {
  __atomic_store_n(&shared, value, kOrder);
}

template <typename Value>
Value AtomicIncrement(Value& shared) {
  return __atomic_fetch_add(&shared, 1, kRelaxed);
}

template <typename Value>
bool AtomicReplace(Value& shared, Value expected, Value desired) {
  return __atomic_compare_exchange_n(&shared, &expected, desired, /*weak=*/false, __ATOMIC_ACQ_REL,
                                     kAcquire);
}

SWITCHYARD_ALWAYS_INLINE constexpr bool SignedDifferenceOverflows(uintptr_t left, uintptr_t right) {
  intptr_t unused = 0;
  return __builtin_sub_overflow(static_cast<intptr_t>(left), static_cast<intptr_t>(right), &unused);
}

#endif

}  // namespace switchyard

#else  // C99 has neither threads nor atomics.

#include <stdbool.h>
#include <stdint.h>

// A load acquires, a store releases, and a replacement does both. SwitchyardAtomicReplace is false
// if `shared` was not `expected`.

#ifdef _MSC_VER

#define SWITCHYARD_THREAD_LOCAL __declspec(thread)

#if defined(_M_ARM64) || defined(_M_ARM64EC) || defined(_M_ARM)
void __dmb(unsigned int domain);
#pragma intrinsic(__dmb)
static inline void SwitchyardFence(void) { __dmb(0xB); }  // The inner shareable domain.
#else
// x86 gives loads and stores these orders by itself, so only the compiler must be told.
#undef _ReadWriteBarrier
void _ReadWriteBarrier(void);
#pragma intrinsic(_ReadWriteBarrier)
static inline void SwitchyardFence(void) { _ReadWriteBarrier(); }
#endif

#ifdef _WIN64
__int64 _InterlockedCompareExchange64(__int64 volatile* shared, __int64 desired, __int64 expected);
#pragma intrinsic(_InterlockedCompareExchange64)
#else
long _InterlockedCompareExchange(long volatile* shared, long desired, long expected);
#pragma intrinsic(_InterlockedCompareExchange)
#endif

static inline uintptr_t SwitchyardAtomicLoad(const uintptr_t* shared) {
  const uintptr_t value = *(const volatile uintptr_t*)shared;
  SwitchyardFence();
  return value;
}

static inline void SwitchyardAtomicStore(uintptr_t* shared, uintptr_t value) {
  SwitchyardFence();
  *(volatile uintptr_t*)shared = value;
}

static inline bool SwitchyardAtomicReplace(uintptr_t* shared, uintptr_t expected,
                                           uintptr_t desired) {
#ifdef _WIN64
  return _InterlockedCompareExchange64((__int64*)shared, (__int64)desired, (__int64)expected) ==
         (__int64)expected;
#else
  return _InterlockedCompareExchange((long*)shared, (long)desired, (long)expected) ==
         (long)expected;
#endif
}

#else

#define SWITCHYARD_THREAD_LOCAL __thread

static inline uintptr_t SwitchyardAtomicLoad(const uintptr_t* shared) {
  return __atomic_load_n(shared, __ATOMIC_ACQUIRE);
}

static inline void SwitchyardAtomicStore(uintptr_t* shared, uintptr_t value) {
  __atomic_store_n(shared, value, __ATOMIC_RELEASE);
}

static inline bool SwitchyardAtomicReplace(uintptr_t* shared, uintptr_t expected,
                                           uintptr_t desired) {
  return __atomic_compare_exchange_n(shared, &expected, desired, /*weak=*/false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE);
}

#endif

#endif  // __cplusplus

#endif  // SWITCHYARD_LOADER_BASE_COMPILER_H_
