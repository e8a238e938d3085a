// An owned UTF-8 string whose growth can fail.

#ifndef SWITCHYARD_LOADER_BASE_TEXT_H_
#define SWITCHYARD_LOADER_BASE_TEXT_H_

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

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
  Piece(const char* text) : Piece(std::string_view(text)) {}
  Piece(const Text& text);
  template <std::integral Number>
  Piece(Number number) : size_or_number_(static_cast<int64_t>(number)) {}
  // NOLINTEND(google-explicit-constructor)

  void AppendTo(Text& text) const;

 private:
  const char* characters_ = nullptr;
  int64_t size_or_number_;
};

// Running out of memory empties it for good, so a half-built path is never used, and callers
// check once at the end.
class Text : private HeapStorage<char> {
 public:
  Text() = default;
  explicit Text(std::string_view text) { Append(text); }

  void Append(std::string_view text);

  // Appends `pattern`, with the next piece in place of each %.
  void AppendFormat(const char* pattern, std::initializer_list<Piece> pieces);

  // Makes room for `count` more bytes, for the caller to fill. Null when memory ran out.
  char* Extend(size_t count);

  void Truncate(size_t size);

  // Drops all but `part`, which is a view into this text.
  void Keep(std::string_view part);

  const char* c_str() const { return size_ != 0 ? items_ : ""; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool failed() const { return failed_; }
  std::string_view view() const { return {c_str(), size_}; }
  operator std::string_view() const { return view(); }  // NOLINT(google-explicit-constructor)

 private:
  bool failed_ = false;
};

Text Format(const char* pattern, std::initializer_list<Piece> pieces);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_TEXT_H_
