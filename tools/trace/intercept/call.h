// Represents one OpenCL call as it passes through a layer. One class serves every OpenCL function,
// because it stores all arguments as 64-bit integers.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALL_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALL_H_

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "tools/trace/event_files/trace_events.h"
#include "tools/trace/names/functions.h"

namespace switchyard::trace {

// Every argument and result fits in 64 bits.
template <typename Value>
uint64_t BitsOf(Value value) {
  if constexpr (std::is_null_pointer_v<Value>) {
    return 0;
  } else if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<uintptr_t>(value);
  } else {
    return static_cast<uint64_t>(value);
  }
}

template <typename Value>
Value FromBits(uint64_t bits) {
  if constexpr (std::is_pointer_v<Value>) {
    return reinterpret_cast<Value>(static_cast<uintptr_t>(bits));
  } else {
    return static_cast<Value>(bits);
  }
}

class Call {
 public:
  // Calls the next layer, and returns its result.
  using Forward = uint64_t(const uint64_t* arguments);

  // `slot` is the function's index in the dispatch table. `arguments` must outlive the Call.
  Call(uint32_t slot, uintptr_t return_address, Forward* forward, const uint64_t* arguments);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Returns a new call of the same function, with other arguments.
  Call WithArguments(const uint64_t* arguments) const {
    return {slot_, return_address_, forward_, arguments};
  }

  uint32_t slot() const { return slot_; }
  const Function& function() const { return function_; }
  uintptr_t return_address() const { return return_address_; }

  // Returns an argument as the program passed it, by its index, name or role. Returns zero if the
  // function has no such parameter.
  template <typename Value>
  Value Get(size_t index) const {
    return FromBits<Value>(index != kNoParameter ? arguments_[index] : 0);
  }
  template <typename Value>
  Value Get(std::string_view name) const {
    return Get<Value>(function_.Find(name));
  }
  template <typename Value>
  Value Get(Role role) const {
    return Get<Value>(function_.Find(role));
  }
  bool Has(std::string_view name) const { return function_.Find(name) != kNoParameter; }

  // Whether the call returns only once commands have finished.
  bool Waits() const {
    return slot_ == SLOT_OF(clFinish) || slot_ == SLOT_OF(clWaitForEvents) ||
           Get<cl_bool>(Role::kBlocking) != CL_FALSE;
  }

  // Passes `value` to the next layer instead of the program's argument.
  template <typename Value>
  void Replace(size_t index, Value value) {
    forwarded_[index] = BitsOf(value);
  }
  void Restore(size_t index) { forwarded_[index] = arguments_[index]; }

  // Calls the next layer. A call that failed may be run again.
  void Run();

  // An alternative to Run: the call returns `status` and no object, and the next layer is skipped.
  void Answer(cl_int status);

  // The remaining functions may be used only after Run or Answer.
  template <typename Result>
  Result result() const {
    return FromBits<Result>(result_);
  }
  cl_int error() const { return error_; }
  bool succeeded() const { return error_ == CL_SUCCESS; }

  // These give access to the handles that were passed in a parameter, or returned through it.
  size_t CountHandles(size_t index) const;
  void* HandleAt(size_t index, size_t item) const {
    if (function_.parameters[index].role == Role::kObject) return Get<void*>(index);
    return Get<void* const*>(index)[item];
  }

  // Calls visit(handle, kind, noun) for each object that the call has created for the program.
  template <typename Visit>
  void ForEachCreated(Visit visit) const {
    // A link that fails may still create a program. Any other failed call's result is invalid.
    const bool is_real = succeeded() || slot_ == SLOT_OF(clLinkProgram);
    if (function_.effect == Effect::kCreates && function_.result == Form::kPointer &&
        result_ != 0 && is_real)
      visit(result<void*>(), function_.created_kind, function_.created_noun);
    if (!succeeded()) return;
    if (const auto* event = Get<const cl_event*>(Role::kEventOut); event != nullptr && *event)
      visit(static_cast<void*>(*event), ObjectKind::kEvent, "event");
    if (function_.effect != Effect::kCreates) return;
    const size_t list = function_.Find(Role::kObjectsOut);
    for (size_t item = 0; list != kNoParameter && item < CountHandles(list); ++item)
      visit(HandleAt(list, item), function_.created_kind, function_.created_noun);
  }

 private:
  const uint32_t slot_;
  const Function& function_;
  const uintptr_t return_address_;
  Forward* const forward_;
  const uint64_t* const arguments_;
  uint64_t forwarded_[kMostArguments];
  uint64_t result_ = 0;
  cl_int error_ = CL_SUCCESS;

  // The next layer is asked for an error and a count even where the program did not ask.
  cl_int* error_out_ = nullptr;
  cl_int own_error_ = CL_SUCCESS;
  cl_uint own_count_ = 0;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_CALL_H_
