#include "loader/base/text.h"

#include <cstring>

namespace switchyard {
namespace {

// Counts powers of ten, as 32-bit targets would need a runtime library to divide.
void AppendNumber(int64_t number, Text& text) {
  if (number < 0) text.Append("-");
  uint64_t rest = number < 0 ? -static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
  uint64_t powers[20] = {1};
  size_t digits = 1;
  for (; powers[digits - 1] * 10 <= rest; ++digits) powers[digits] = powers[digits - 1] * 10;
  while (digits-- != 0) {
    char digit = '0';
    // The bound on the digit keeps the optimiser from turning this back into a division.
    for (; digit < '9' && rest >= powers[digits]; ++digit) rest -= powers[digits];
    text.Append({&digit, 1});
  }
}

}  // namespace

Piece::Piece(const Text& text) : Piece(text.view()) {}

void Piece::AppendTo(Text& text) const {
  if (characters_ == nullptr) return AppendNumber(size_or_number_, text);
  text.Append({characters_, static_cast<size_t>(size_or_number_)});
}

char* Text::Extend(size_t count) {
  // Most texts are paths, so the first block usually holds the whole of one.
  constexpr size_t kFirstCapacity = 112;
  if (failed_ || !Reserve(std::max(size_ + count + 1, kFirstCapacity))) {
    failed_ = true;
    size_ = 0;
    return nullptr;
  }
  size_ += count;
  items_[size_] = '\0';
  return items_ + size_ - count;
}

void Text::Append(std::string_view text) {
  if (text.empty()) return;
  if (char* room = Extend(text.size())) std::memcpy(room, text.data(), text.size());
}

void Text::AppendFormat(const char* pattern, std::initializer_list<Piece> pieces) {
  for (const Piece& piece : pieces) {
    const char* mark = pattern;
    while (*mark != '%' && *mark != '\0') ++mark;
    Append({pattern, static_cast<size_t>(mark - pattern)});
    piece.AppendTo(*this);
    pattern = *mark == '%' ? mark + 1 : mark;
  }
  Append(pattern);
}

void Text::Truncate(size_t size) {
  if (size >= size_) return;
  size_ = size;
  items_[size_] = '\0';
}

void Text::Keep(std::string_view part) {
  if (part.data() != c_str()) std::memmove(items_, part.data(), part.size());
  Truncate(part.size());
}

Text Format(const char* pattern, std::initializer_list<Piece> pieces) {
  Text text;
  text.AppendFormat(pattern, pieces);
  return text;
}

}  // namespace switchyard
