// Records one call. The generated wrappers are written against this.

#ifndef SWITCHYARD_TOOLS_TRACE_CALL_H_
#define SWITCHYARD_TOOLS_TRACE_CALL_H_

#include <cstdint>
#include <type_traits>

#include "loader/abi/dispatch_table.h"
#include "loader/base/text.h"
#include "tools/trace/system.h"

namespace switchyard::trace {

extern const DispatchTable kTraceTable;
extern const DispatchTable* target;

class Call {
 public:
  explicit Call(const char* function) : function_(function) {}

  // Only strings are read through. Other pointers may be wrong, and the driver is the judge.
  template <typename Value>
  void Argument(const char* name, Value value) {
    if constexpr (std::is_same_v<Value, const char*>) {
      AddString(name, value);
    } else if constexpr (std::is_pointer_v<Value>) {
      AddHex(name, reinterpret_cast<uintptr_t>(value));
    } else if constexpr (std::is_signed_v<Value>) {
      AddNumber(name, value);
    } else {
      AddUnsigned(name, value);
    }
  }

  // Gives the pointer to pass on, so that the error is known even if the caller did not ask.
  cl_int* WatchError(cl_int* errcode_ret) {
    if (errcode_ret != nullptr) error_ = errcode_ret;
    return error_;
  }

  template <typename Forward>
  auto Run(Forward forward) {
    using Result = decltype(forward());
    const int64_t began = Nanoseconds();
    if constexpr (std::is_void_v<Result>) {
      forward();
      Finish(began, Nanoseconds());
    } else {
      const Result result = forward();
      const int64_t ended = Nanoseconds();
      if constexpr (std::is_same_v<Result, cl_int>) own_error_ = result;
      Argument("result", result);
      Finish(began, ended);
      return result;
    }
  }

 private:
  void AddString(const char* name, const char* value);
  void AddHex(const char* name, uint64_t value);
  void AddNumber(const char* name, int64_t value);
  void AddUnsigned(const char* name, uint64_t value);
  void Finish(int64_t began, int64_t ended);

  const char* function_;
  Text arguments_;
  cl_int own_error_ = CL_SUCCESS;
  cl_int* error_ = &own_error_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_CALL_H_
