// Defines Wrap, which each generated wrapper of an OpenCL function calls. Wrap packs the arguments
// into a Call, and passes the Call to the layer's Intercept.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_WRAP_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_WRAP_H_

#include <utility>

#include "loader/base/compiler.h"
#include "tools/trace/intercept/hooks.h"
#include "tools/trace/intercept/tables.h"

namespace switchyard::trace {

template <typename Result, typename... Parameters, size_t... kIndex>
uint64_t Unpack(Result(CL_API_CALL* function)(Parameters...),
                [[maybe_unused]] const uint64_t* arguments, std::index_sequence<kIndex...>) {
  if constexpr (std::is_void_v<Result>) {
    function(FromBits<Parameters>(arguments[kIndex])...);
    return 0;
  } else {
    return BitsOf(function(FromBits<Parameters>(arguments[kIndex])...));
  }
}

template <typename Result, auto kSlot, typename... Values>
SWITCHYARD_ALWAYS_INLINE Result Wrap(uint32_t slot, uintptr_t return_address, Values... values) {
  static_assert(sizeof...(Values) <= kMostArguments);
  const auto forward = [](const uint64_t* arguments) {
    return Unpack(next.*kSlot, arguments, std::index_sequence_for<Values...>());
  };
  // The final zero keeps the array from being empty for a function with no parameters.
  const uint64_t arguments[] = {BitsOf(values)..., 0};
  Call call(slot, return_address, forward, arguments);
  Intercept(call);
  return call.result<Result>();
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_WRAP_H_
