#include "tools/trace/call.h"

#include <cstring>

#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "tools/support/json.h"
#include "tools/trace/error_names.h"
#include "tools/trace/trace_file.h"

namespace switchyard::trace {
namespace {

constexpr size_t kLongestString = 1024;

// Microseconds with three decimals.
Text Microseconds(int64_t nanoseconds) {
  return Format("%.%", {nanoseconds / 1000, Tail(Format("%", {1000 + nanoseconds % 1000}), 1)});
}

}  // namespace

void Call::AddString(const char* name, const char* value) {
  if (value == nullptr) return AddHex(name, 0);
  arguments_.AppendFormat(",\"%\":", {name});
  AppendJsonString({value, strnlen(value, kLongestString)}, arguments_);
}

void Call::AddHex(const char* name, uint64_t value) {
  if (value == 0) return arguments_.AppendFormat(",\"%\":null", {name});
  Text digits;
  for (int shift = 56; shift >= 0; shift -= 8)
    AppendHexByte(static_cast<char>(value >> shift), digits);
  arguments_.AppendFormat(",\"%\":\"0x%\"",
                          {name, Tail(digits, digits.view().find_first_not_of('0'))});
}

void Call::AddNumber(const char* name, int64_t value) {
  arguments_.AppendFormat(",\"%\":%", {name, value});
}

void Call::AddUnsigned(const char* name, uint64_t value) {
  // Many JSON readers round numbers above this.
  constexpr uint64_t kLargestExact = uint64_t{1} << 53;
  if (value > kLargestExact) return AddHex(name, value);
  AddNumber(name, static_cast<int64_t>(value));
}

void Call::Finish(int64_t began, int64_t ended) {
  if (*error_ != CL_SUCCESS) {
    const char* name = ErrorName(*error_);
    arguments_.AppendFormat(R"(,"error":"%")", {name != nullptr ? Piece(name) : Piece(*error_)});
  }
  AppendEvent(
      Format(R"({"name":"%","cat":"OpenCL","ph":"X","pid":%,"tid":%,"ts":%,"dur":%,"args":{%}})",
             {function_, os::ProcessId(), ThreadId(), Microseconds(began),
              Microseconds(ended - began), Tail(arguments_, 1)}));
}

}  // namespace switchyard::trace
