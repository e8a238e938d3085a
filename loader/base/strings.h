// These functions parse and escape text with no C++ runtime. Use them in place of string_view's
// substr, which needs that runtime. Its operator[], front and back need the runtime too when gcc's
// standard library is hardened.

#ifndef SWITCHYARD_LOADER_BASE_STRINGS_H_
#define SWITCHYARD_LOADER_BASE_STRINGS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/text.h"

namespace switchyard {

inline std::string_view Head(std::string_view text, size_t count) {
  return {text.data(), std::min(count, text.size())};
}

inline std::string_view Tail(std::string_view text, size_t from) {
  from = std::min(from, text.size());
  return {text.data() + from, text.size() - from};
}

bool StartsWith(std::string_view text, std::string_view prefix);
bool EndsWith(std::string_view text, std::string_view suffix);

// For ASCII letters only, so that the locale changes nothing.
inline char Lower(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character + 32) : character;
}

bool EqualsIgnoringCase(std::string_view left, std::string_view right);

std::string_view Trim(std::string_view text);

// Removes and returns what comes before the next separator, and removes the separator.
std::string_view TakeUntil(std::string_view& text, char separator);

// Removes the next non-empty item from `list` and stores it, trimmed, in `item`. Returns false at
// the end of the list.
bool TakeItem(std::string_view& list, char separator, std::string_view& item);

inline bool HasItems(std::string_view list, char separator) {
  std::string_view first;
  return TakeItem(list, separator, first);
}

// Takes the next string of a Windows multi-string, which ends at the first empty one.
bool TakeMultiStringItem(std::string_view& list, std::string_view& item);

// Removes leading decimal digits and gives their value. False if there are none, or over nine.
bool TakeNumber(std::string_view& text, unsigned& number);

// Like TakeNumber, but returns false unless the whole of `text` is the number.
bool ParseNumber(std::string_view text, unsigned& number);

inline constexpr std::string_view kUtf8Bom = "\xEF\xBB\xBF";

// Whether `content` starts with a UTF-16 byte order mark, which Notepad and PowerShell both write.
inline bool IsUtf16(std::string_view content) {
  return StartsWith(content, "\xFF\xFE") || StartsWith(content, "\xFE\xFF");
}

struct Character {
  uint32_t code = 0;
  size_t size = 0;  // In bytes. Zero if the bytes are not valid UTF-8.
};

Character FirstCharacter(std::string_view text);

// Returns the size in bytes of the first character of `text`. Returns zero if the character is
// invalid, is a control character, or would make a terminal break or reorder the text.
size_t PrintableCharacterSize(std::string_view text);

// Appends `text` with \xNN in place of each byte that is not printable.
void AppendPrintable(std::string_view text, Text& out);

void AppendHexByte(char byte, Text& out);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_STRINGS_H_
