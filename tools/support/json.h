// Escapes strings for JSON. It needs no C++ runtime library, so the layers can use it.

#ifndef SWITCHYARD_TOOLS_SUPPORT_JSON_H_
#define SWITCHYARD_TOOLS_SUPPORT_JSON_H_

#include <string_view>

#include "loader/base/strings.h"

namespace switchyard {

// One byte of a string takes at most this many bytes once it is escaped.
inline constexpr size_t kMostJsonBytesPerByte = 6;

// Appends any bytes as a valid JSON string that is also safe to show on a terminal. Bytes that are
// not UTF-8 become U+FFFD.
template <typename Out>
void AppendJsonString(std::string_view text, Out& out) {
  out.Append("\"");
  while (!text.empty()) {
    const auto [code, size] = FirstCharacter(text);
    if (code == '"' || code == '\\') out.Append("\\");
    if (PrintableCharacterSize(text) != 0) {
      out.Append(Head(text, size));
    } else {
      // Every character that is not printable fits in four hex digits.
      const uint32_t escaped = size != 0 ? code : 0xFFFD;
      out.Append("\\u");
      for (int shift = 12; shift >= 0; shift -= 4)
        out.Append({&"0123456789abcdef"[(escaped >> shift) & 0xF], 1});
    }
    text = Tail(text, std::max(size, size_t{1}));
  }
  out.Append("\"");
}

}  // namespace switchyard

#endif  // SWITCHYARD_TOOLS_SUPPORT_JSON_H_
