// What a reader of records needs to know about each function. The generator supplies it.

#ifndef SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_
#define SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "loader/abi/dispatch_table.h"

namespace switchyard::trace {

// How a value is written as it was passed.
enum class Form : uint8_t { kNothing, kPointer, kSigned, kUnsigned, kString };

template <typename Type>
inline constexpr Form kFormOf = std::is_void_v<Type>      ? Form::kNothing
                                : std::is_pointer_v<Type> ? Form::kPointer
                                : std::is_signed_v<Type>  ? Form::kSigned
                                                          : Form::kUnsigned;

// How it is written a second time, for people. All but kConstant need the call's Detail.
enum class Meaning : uint8_t {
  kNone,
  kConstant,
  kNumber,
  kNumbers,
  kHandle,
  kHandles,
  kProperties,
  kImageFormat,
  kKernelName,
};

struct Parameter {
  std::string_view name;
  Form form = Form::kNothing;
  Meaning meaning = Meaning::kNone;
  std::string_view constant_type;
};

struct Function {
  std::string_view name;  // Empty for a slot that this system lacks.
  Form result = Form::kNothing;
  const Parameter* parameters = nullptr;
  size_t parameter_count = 0;
  bool enqueues_command = false;
};

Function DescribeFunction(uint32_t slot);

// Such as ReadBuffer.
inline std::string_view NameOfCommand(const Function& function) {
  constexpr size_t kPrefixSize = std::string_view("clEnqueue").size();
  if (!function.enqueues_command) return function.name;
  return {function.name.data() + kPrefixSize, function.name.size() - kPrefixSize};
}

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_NAMES_FUNCTIONS_H_
