// Between our UTF-8 and the UTF-16 of Windows.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_WIDE_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_WIDE_H_

#include <windows.h>

#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard::os {

class Wide {
 public:
  Wide() = default;
  explicit Wide(std::string_view text);

  // Empty if memory ran out.
  const wchar_t* c_str() const { return units_.empty() ? L"" : units_.begin(); }

  // Zeroed room for `count` units and a terminator. Null past the limit, or with no memory.
  wchar_t* Reset(size_t count);

 private:
  Vector<wchar_t> units_;
};

Text ToUtf8(const wchar_t* text, size_t count);
Text ToUtf8(const wchar_t* text);

// Absolute, and in the \\?\ form if it is too long for any other.
Wide FullPath(std::string_view path);

// For the many calls that give the length on success, and no less than `size` if that is too small.
template <typename Fill>
Text ReadGrowing(Fill fill) {
  Wide buffer;
  for (DWORD size = MAX_PATH; wchar_t* units = buffer.Reset(size); size *= 2) {
    const DWORD length = fill(units, size);
    if (length < size) return ToUtf8(units, length);
  }
  return {};
}

// The system's words and the number.
Text DescribeError(DWORD code);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_WIDE_H_
