// Text is an owned UTF-8 string that survives running out of memory, for code with no C++ runtime.
// Format builds a Text from a pattern with {} placeholders.

#ifndef SWITCHYARD_LOADER_BASE_TEXT_H_
#define SWITCHYARD_LOADER_BASE_TEXT_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>
#include <utility>

#include "loader/base/vector.h"

namespace switchyard {

class Text;

// One argument of Format: a string or an integer.
class Piece {
 public:
  // NOLINTBEGIN(google-explicit-constructor): the conversions are the point.
  Piece(std::string_view text) : characters_(text.data()), size_or_number_(text.size()) {
    if (characters_ == nullptr) characters_ = "";
  }
  Piece(const char* text) : characters_(text), size_or_number_(kUnmeasured) {}
  Piece(const Text& text);
  template <std::integral Number>
  Piece(Number number) : size_or_number_(static_cast<int64_t>(number)) {}
  // NOLINTEND(google-explicit-constructor)

  void AppendTo(Text& text) const;

 private:
  // Most pieces are for a log that is off, so a C string is measured only when it is used.
  static constexpr int64_t kUnmeasured = -1;

  const char* characters_ = nullptr;
  int64_t size_or_number_;
};

// This function is never defined. Calling it at compile time is an error, and the compiler's
// message then shows this name.
void PatternNeedsOnePlaceholderForEachPiece();

// A constant text with {} in it `kCount` times.
template <size_t kCount>
struct CheckedPattern {
  consteval CheckedPattern(const char* pattern) : text(pattern) {  // NOLINT(google-explicit-*)
    size_t count = 0;
    for (; *pattern != '\0'; ++pattern) {
      if (pattern[0] == '{' && pattern[1] == '}') ++count;
    }
    if (count != kCount) PatternNeedsOnePlaceholderForEachPiece();
  }

  const char* text;
};

// type_identity_t stops deduction from the pattern, so kCount is deduced from the array of pieces.
template <size_t kCount>
using Pattern = std::type_identity_t<CheckedPattern<kCount>>;

// If memory runs out, the Text becomes empty and ignores later appends. So a half-built path is
// never used, and a caller needs to check failed() only once, at the end.
class Text {
 public:
  Text() = default;
  explicit Text(std::string_view text);
  Text(Text&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
  Text& operator=(Text&& other) noexcept {
    std::swap(block_, other.block_);
    return *this;
  }
  ~Text();

  void Append(std::string_view text);

  // Appends `pattern`, with the next piece in place of each {}.
  template <size_t kCount>
  void AppendFormat(Pattern<kCount> pattern, const Piece (&pieces)[kCount]) {
    AppendUnchecked(pattern.text, pieces);
  }

  // Like AppendFormat, for a pattern whose placeholders the caller has already counted.
  void AppendUnchecked(const char* pattern, const Piece* pieces);

  // Makes room for `count` more bytes, for the caller to fill. Null when memory ran out.
  char* Extend(size_t count);

  void Truncate(size_t size);

  // Drops all but `part`, which is a view into this text.
  void Keep(std::string_view part);

  const char* c_str() const { return view().data(); }
  size_t size() const { return view().size(); }
  bool empty() const { return size() == 0; }
  bool failed() const { return reinterpret_cast<uintptr_t>(block_) == kFailed; }
  std::string_view view() const;
  operator std::string_view() const { return view(); }  // NOLINT(google-explicit-constructor)

 private:
  // The header of the heap block. The characters and a NUL follow the header.
  struct Block {
    size_t size;
    size_t capacity;

    char* characters() { return reinterpret_cast<char*>(this + 1); }
  };

  // block_ holds this value, in place of an address, after an allocation has failed.
  static constexpr uintptr_t kFailed = 1;

  bool HasBlock() const { return reinterpret_cast<uintptr_t>(block_) > kFailed; }

  Block* block_ = nullptr;
};

Text FormatUnchecked(const char* pattern, const Piece* pieces);

template <size_t kCount>
inline Text Format(Pattern<kCount> pattern, const Piece (&pieces)[kCount]) {
  return FormatUnchecked(pattern.text, pieces);
}

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_TEXT_H_
