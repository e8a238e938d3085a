// Calls any OpenCL function on the mock driver, with arguments made up from its type.

#ifndef SWITCHYARD_TESTS_CALLER_CHECKER_H_
#define SWITCHYARD_TESTS_CALLER_CHECKER_H_

#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "tests/mocks/echo.h"

namespace switchyard::caller {

template <typename Function>
Function* LookUp(const char* name) {
  return reinterpret_cast<Function*>(clGetExtensionFunctionAddress(name));
}

// The error for a null handle of each type. The values come from the specification, and not from
// the registry. A null platform is no error: it means the default platform.
constexpr cl_int NullError(cl_device_id /*handle*/) { return -33; }
constexpr cl_int NullError(cl_context /*handle*/) { return -34; }
constexpr cl_int NullError(cl_command_queue /*handle*/) { return -36; }
constexpr cl_int NullError(cl_mem /*handle*/) { return -38; }
constexpr cl_int NullError(cl_sampler /*handle*/) { return -41; }
constexpr cl_int NullError(cl_program /*handle*/) { return -44; }
constexpr cl_int NullError(cl_kernel /*handle*/) { return -48; }
constexpr cl_int NullError(cl_event /*handle*/) { return -58; }
template <typename Other>
constexpr cl_int NullError(Other /*argument*/) {
  return CL_SUCCESS;
}

// Only stdcall can unbalance the stack. This code is never optimised, so the compiler leaves the
// stack pointer the same between statements if the callee pops what its type says.
[[gnu::always_inline]] inline uintptr_t StackPointer() {
  uintptr_t pointer = 0;
#ifdef __i386__
  __asm__ volatile("movl %%esp, %0" : "=r"(pointer));
#endif
  return pointer;
}

// A call's arguments and results, with their types erased.
struct Observation {
  enum class Kind : uint8_t { kStatus, kPointer, kNothing };

  Kind kind;
  bool has_error_parameter;
  bool balanced;
  uint64_t result;
  mock::LastCall sent;
};

class Checker {
 public:
  enum class Driver : uint8_t { kFull, kEmptySlots, kNone };

  // `platform` is either `object` or a stand-in for it (the loader's handle for a driver that is
  // not loaded yet).
  Checker(Driver driver, cl_platform_id platform, mock::MockObject* object)
      : driver_(driver), platform_(platform), object_(object) {}

  template <typename Result, typename... Parameters>
  void Check(const char* name, Result(CL_API_CALL* function)(Parameters...)) {
    ++functions_;
    if (!Expect(function != nullptr, name, "was not found") || IsSpecialCase(name)) return;
    if constexpr (sizeof...(Parameters) != 0) {
      const auto call = [&](Input input) {
        return Call(name, function, input, std::index_sequence_for<Parameters...>());
      };
      using First = std::tuple_element_t<0, std::tuple<Parameters...>>;
      if (object_ != nullptr) ExpectOutcome(name, call(Input::kObject));
      JudgeNull(name, NullError(First{}), call(Input::kNullHandle));
      // The function must also accept a null errcode_ret.
      call(Input::kNullHandleAndError);
    }
  }

  bool Expect(bool holds, const char* name, const char* complaint);

  cl_platform_id platform() const { return platform_; }
  unsigned functions() const { return functions_; }
  unsigned failures() const { return failures_; }

 private:
  enum class Input : uint8_t { kObject, kNullHandle, kNullHandleAndError };

  struct CallResult {
    Observation seen;
    mock::LastCall arrived;
    cl_int error;
  };

  template <typename Parameter>
  Parameter MakeArgument(size_t index, bool is_error_parameter, Input input) {
    void* handle =
        std::is_same_v<Parameter, cl_platform_id> ? static_cast<void*>(platform_) : object_;
    if (input != Input::kObject) handle = nullptr;
    if constexpr (!std::is_pointer_v<Parameter>) {
      // The value differs in every byte and for every parameter index, and is too large to be a
      // real query.
      return static_cast<Parameter>(0x1122334455667700 + 0x0101010101010101 * index);
    } else if constexpr (std::is_same_v<Parameter, const char*>) {
      return "clUnknownToTheLoader";
    } else {
      if (is_error_parameter) handle = input == Input::kNullHandleAndError ? nullptr : &error_;
      if (index != 0 && !is_error_parameter) handle = reinterpret_cast<void*>(0x7000 + 16 * index);
      return reinterpret_cast<Parameter>(handle);
    }
  }

  template <typename Result, typename... Parameters, size_t... kIndex>
  CallResult Call(const char* name, Result(CL_API_CALL* function)(Parameters...), Input input,
                  std::index_sequence<kIndex...> /*indexes*/) {
    constexpr size_t kLast = sizeof...(Parameters) - 1;
    constexpr bool kHasError = ((kIndex == kLast && std::is_same_v<Parameters, cl_int*>) || ...);
    Begin();
    return End([&](Parameters... arguments) {
      Observation seen = {Observation::Kind::kNothing,
                          kHasError,
                          false,
                          0,
                          {name, kLast + 1, {mock::BitsOf(arguments)...}}};
      const uintptr_t before = StackPointer();
      if constexpr (std::is_void_v<Result>) {
        function(arguments...);
      } else {
        const Result result = function(arguments...);
        seen.result = mock::BitsOf(result);
        seen.kind =
            std::is_pointer_v<Result> ? Observation::Kind::kPointer : Observation::Kind::kStatus;
      }
      seen.balanced = StackPointer() == before;
      return seen;
    }(MakeArgument<Parameters>(kIndex, kHasError && kIndex == kLast, input)...));
  }

  // Whether the function does not dispatch on its first argument. special_cases.cc checks such
  // functions.
  static bool IsSpecialCase(const char* name);

  void Begin();
  CallResult End(const Observation& seen) const;
  void JudgeNull(const char* name, cl_int null_error, const CallResult& call_result);
  void ExpectOutcome(const char* name, CallResult call_result);
  void ExpectRefusal(const char* name, const CallResult& call_result, cl_int error);

  Driver driver_;
  cl_platform_id platform_;
  mock::MockObject* object_;
  cl_int error_ = 0;
  unsigned functions_ = 0;
  unsigned failures_ = 0;
};

// Generated.
void CheckEveryFunction(Checker& checker);

void CheckSpecialCases(Checker& checker, Checker::Driver driver, mock::MockObject* object);

}  // namespace switchyard::caller

#endif  // SWITCHYARD_TESTS_CALLER_CHECKER_H_
