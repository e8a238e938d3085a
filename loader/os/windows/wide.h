// Converts text and paths between the project's UTF-8 and the UTF-16 of Windows.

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

  // Returns zeroed room for `count` UTF-16 units and a terminator. Returns null if the size exceeds
  // kMaxAnswerBytes, or if memory ran out.
  wchar_t* Reset(size_t count);

 private:
  Vector<wchar_t> units_;
};

Text ToUtf8(const wchar_t* text, size_t count);
Text ToUtf8(const wchar_t* text);

// Returns the absolute path. A path that is too long for the ordinary form gets the \\?\ prefix.
Wide FullPath(std::string_view path);

// Calls `fill(buffer, size)` with ever larger buffers until the text fits. This suits the many
// Windows functions that return the length on success, and at least `size` if the buffer is too
// small.
template <typename Fill>
Text ReadGrowing(Fill fill) {
  Wide buffer;
  for (DWORD size = MAX_PATH; wchar_t* units = buffer.Reset(size); size *= 2) {
    const DWORD length = fill(units, size);
    if (length < size) return ToUtf8(units, length);
  }
  return {};
}

// Returns the system's message for the error, followed by the error's number.
Text DescribeError(DWORD code);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_WIDE_H_
