// FixedText is a string of fixed capacity that never uses the heap. The loader uses it for text
// that outlives start-up. The trace layer uses it at exit, because a signal handler may have called
// exit while its thread held the heap's lock.

#ifndef SWITCHYARD_LOADER_BASE_FIXED_TEXT_H_
#define SWITCHYARD_LOADER_BASE_FIXED_TEXT_H_

#include <cstdint>
#include <cstring>
#include <string_view>

#include "loader/base/strings.h"

namespace switchyard {

// Append drops the whole of a string that does not fit, and overflowed() then returns true.
template <size_t kCapacity>
class FixedText {
 public:
  void Append(std::string_view text) {
    if (text.size() > kCapacity - size_) {
      overflowed_ = true;
      return;
    }
    if (!text.empty()) std::memcpy(characters_ + size_, text.data(), text.size());
    size_ += text.size();
    characters_[size_] = '\0';
  }

  // Replaces the content. If `text` is empty or does not fit, leaves the content empty and returns
  // false.
  bool Assign(std::string_view text) {
    Clear();
    Append(text);
    return size_ != 0;
  }

  void AppendDecimal(uint64_t number, size_t least_digits = 1) {
    AppendDigits<10>(number, least_digits);
  }
  void AppendHex(uint64_t number) { AppendDigits<16>(number, 1); }

  void Clear() {
    size_ = 0;
    characters_[0] = '\0';
    overflowed_ = false;
  }

  const char* c_str() const { return characters_; }
  std::string_view view() const { return {characters_, size_}; }
  size_t size() const { return size_; }
  bool overflowed() const { return overflowed_; }

 private:
  template <unsigned kBase>
  void AppendDigits(uint64_t number, size_t least_digits) {
    constexpr size_t kMaxDigits = 20;
    char digits[kMaxDigits];
    size_t count = 0;
    for (; count < kMaxDigits && (number != 0 || count < least_digits); number /= kBase)
      digits[kMaxDigits - ++count] = "0123456789abcdef"[number % kBase];
    Append({digits + kMaxDigits - count, count});
  }

  size_t size_ = 0;
  bool overflowed_ = false;
  char characters_[kCapacity + 1] = {};
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_FIXED_TEXT_H_
