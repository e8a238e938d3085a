// This file implements the text functions of strings.h, including UTF-8 decoding. None of them
// depends on the locale.

#include "loader/base/strings.h"

#include <cstdint>

namespace switchyard {
namespace {

bool IsBlank(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

}  // namespace

bool StartsWith(std::string_view text, std::string_view prefix) {
  return Head(text, prefix.size()) == prefix;
}

bool EndsWith(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && Tail(text, text.size() - suffix.size()) == suffix;
}

bool EqualsIgnoringCase(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, Lower, Lower);
}

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsBlank(*text.data())) text = Tail(text, 1);
  while (!text.empty() && IsBlank(*(text.end() - 1))) text = Head(text, text.size() - 1);
  return text;
}

std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view head = Head(text, text.find(separator));
  text = Tail(text, head.size() + 1);
  return head;
}

bool TakeItem(std::string_view& list, char separator, std::string_view& item) {
  while (!list.empty()) {
    item = Trim(TakeUntil(list, separator));
    if (!item.empty()) return true;
  }
  return false;
}

bool TakeMultiStringItem(std::string_view& list, std::string_view& item) {
  item = TakeUntil(list, '\0');
  if (item.empty()) list = {};
  return !item.empty();
}

bool TakeNumber(std::string_view& text, unsigned& number) {
  size_t digits = 0;
  unsigned value = 0;
  for (const char character : text) {
    if (character < '0' || character > '9') break;
    if (++digits > 9) return false;
    value = value * 10 + (character - '0');
  }
  if (digits == 0) return false;
  number = value;
  text = Tail(text, digits);
  return true;
}

bool ParseNumber(std::string_view text, unsigned& number) {
  return TakeNumber(text, number) && text.empty();
}

Character FirstCharacter(std::string_view text) {
  if (text.empty()) return {};
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  if (bytes[0] < 0x80) return {bytes[0], 1};
  const size_t size = 2 + size_t{bytes[0] >= 0xE0} + size_t{bytes[0] >= 0xF0};
  if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || size > text.size()) return {};
  uint32_t code = bytes[0] & (0x7FU >> size);
  for (size_t index = 1; index < size; ++index) {
    if ((bytes[index] & 0xC0) != 0x80) return {};
    code = code << 6 | (bytes[index] & 0x3FU);
  }
  constexpr uint32_t kLowest[] = {0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLowest[size - 2] || code > 0x10FFFF || surrogate) return {};
  return {code, size};
}

size_t PrintableCharacterSize(std::string_view text) {
  const auto [code, size] = FirstCharacter(text);
  const bool controls = code < ' ' || (code >= 0x7F && code < 0xA0);
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return controls || reorders ? 0 : size;
}

void AppendHexByte(char byte, Text& out) {
  constexpr char kDigits[] = "0123456789abcdef";
  char* pair = out.Extend(2);
  if (pair == nullptr) return;
  pair[0] = kDigits[byte >> 4 & 15];
  pair[1] = kDigits[byte & 15];
}

void AppendPrintable(std::string_view text, Text& out) {
  while (!text.empty()) {
    const size_t size = PrintableCharacterSize(text);
    if (size == 0) {
      out.Append("\\x");
      AppendHexByte(*text.data(), out);
    }
    out.Append(Head(text, size));
    text = Tail(text, std::max(size, size_t{1}));
  }
}

}  // namespace switchyard
