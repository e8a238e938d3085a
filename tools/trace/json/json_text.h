// A fixed-size buffer in which JSON text is built before it is written to a trace file.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_JSON_TEXT_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_JSON_TEXT_H_

#include "loader/base/fixed_text.h"
#include "tools/support/json.h"
#include "tools/trace/event_files/coding.h"

namespace switchyard::trace {

// A trace is written in batches of about this size.
inline constexpr size_t kBatchBytes = size_t{64} * 1024;

// The buffer has room for a full batch plus the largest event. That is too large for the stack, so
// keep it in static memory.
class JsonText : public FixedText<2 * kBatchBytes + kLargestTraceEvent * kMostJsonBytesPerByte> {
 public:
  // Starts a member of the current object, or with no name an item of the current array.
  void Next(std::string_view name = {}) {
    if (!EndsWith(view(), "{") && !EndsWith(view(), "[")) Append(",");
    if (name.empty()) return;
    Append("\"");
    Append(name);
    Append("\":");
  }

  void String(std::string_view text) { AppendJsonString(text, *this); }

  void Signed(int64_t number) {
    if (number < 0) Append("-");
    AppendDecimal(number < 0 ? 0 - static_cast<uint64_t>(number) : number);
  }

  void Unsigned(uint64_t number) {
    // Many JSON readers round numbers above this.
    constexpr uint64_t kLargestExact = uint64_t{1} << 53;
    if (number > kLargestExact) return Address(number);
    AppendDecimal(number);
  }

  void Address(uint64_t address) {
    if (address == 0) return Append("null");
    Append("\"0x");
    AppendHex(address);
    Append("\"");
  }

  void Microseconds(uint64_t nanoseconds) {
    AppendDecimal(nanoseconds / 1000);
    Append(".");
    AppendDecimal(nanoseconds % 1000, /*least_digits=*/3);
  }
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_JSON_TEXT_H_
