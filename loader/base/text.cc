// This file implements Text's storage, which is one heap block, and the formatting of {} patterns.

#include "loader/base/text.h"

#include <cstring>

namespace switchyard {
namespace {

// Converts by subtracting powers of ten, because 32-bit targets would need a runtime library for
// 64-bit division.
void AppendNumber(int64_t number, Text& text) {
  if (number < 0) text.Append("-");
  uint64_t rest = number < 0 ? -static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
  uint64_t powers[20] = {1};
  size_t digits = 1;
  for (; powers[digits - 1] * 10 <= rest; ++digits) powers[digits] = powers[digits - 1] * 10;
  for (char* room = text.Extend(digits); room != nullptr && digits-- != 0; ++room) {
    char digit = '0';
    // The bound on the digit keeps the optimiser from turning this back into a division.
    for (; digit < '9' && rest >= powers[digits]; ++digit) rest -= powers[digits];
    *room = digit;
  }
}

}  // namespace

Piece::Piece(const Text& text) : Piece(text.view()) {}

void Piece::AppendTo(Text& text) const {
  if (characters_ == nullptr) return AppendNumber(size_or_number_, text);
  if (size_or_number_ == kUnmeasured) return text.Append(characters_);
  text.Append({characters_, static_cast<size_t>(size_or_number_)});
}

Text::Text(std::string_view text) { Append(text); }

Text::~Text() {
  if (HasBlock()) Release(block_);
}

std::string_view Text::view() const {
  return HasBlock() ? std::string_view(block_->characters(), block_->size) : "";
}

char* Text::Extend(size_t count) {
  // Most texts are paths, so the first block usually holds the whole of one.
  constexpr size_t kFirstCapacity = 104;
  if (failed()) return nullptr;
  const Block old = HasBlock() ? *block_ : Block{0, 0};
  if (const size_t needed = old.size + count + 1; block_ == nullptr || needed > old.capacity) {
    const size_t capacity = std::max(needed, std::max(2 * old.capacity, kFirstCapacity));
    auto* grown = static_cast<Block*>(Reallocate(block_, sizeof(Block) + capacity));
    if (grown == nullptr) {
      if (HasBlock()) Release(block_);
      block_ = reinterpret_cast<Block*>(kFailed);
      return nullptr;
    }
    block_ = grown;
    block_->capacity = capacity;
  }
  block_->size = old.size + count;
  block_->characters()[block_->size] = '\0';
  return block_->characters() + old.size;
}

void Text::Append(std::string_view text) {
  if (text.empty()) return;
  if (char* room = Extend(text.size())) std::memcpy(room, text.data(), text.size());
}

void Text::AppendUnchecked(const char* pattern, const Piece* pieces) {
  for (;; ++pieces) {
    const char* end = pattern;
    while (*end != '\0' && !(end[0] == '{' && end[1] == '}')) ++end;
    Append({pattern, static_cast<size_t>(end - pattern)});
    if (*end == '\0') return;
    pieces->AppendTo(*this);
    pattern = end + 2;
  }
}

void Text::Truncate(size_t size) {
  if (!HasBlock() || size >= block_->size) return;
  block_->size = size;
  block_->characters()[size] = '\0';
}

void Text::Keep(std::string_view part) {
  if (!part.empty()) std::memmove(block_->characters(), part.data(), part.size());
  Truncate(part.size());
}

Text FormatUnchecked(const char* pattern, const Piece* pieces) {
  Text text;
  text.AppendUnchecked(pattern, pieces);
  return text;
}

}  // namespace switchyard
