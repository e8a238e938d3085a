// Converts between UTF-8 and UTF-16, builds absolute paths of any length, and formats Windows error
// codes.

#include "loader/os/windows/wide.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"

namespace switchyard::os {

Wide::Wide(std::string_view text) {
  const int size = static_cast<int>(text.size());
  const int count = MultiByteToWideChar(CP_UTF8, 0, text.data(), size, nullptr, 0);
  if (wchar_t* units = Reset(count))
    MultiByteToWideChar(CP_UTF8, 0, text.data(), size, units, count);
}

wchar_t* Wide::Reset(size_t count) {
  units_ = {};
  if (count > kMaxAnswerBytes / sizeof(wchar_t) || !units_.Resize(count + 1)) return nullptr;
  return units_.begin();
}

Text ToUtf8(const wchar_t* text, size_t count) {
  const int units = static_cast<int>(count);
  const int size = WideCharToMultiByte(CP_UTF8, 0, text, units, nullptr, 0, nullptr, nullptr);
  Text result;
  if (char* room = result.Extend(size)) {
    WideCharToMultiByte(CP_UTF8, 0, text, units, room, size, nullptr, nullptr);
  }
  return result;
}

Text ToUtf8(const wchar_t* text) { return ToUtf8(text, lstrlenW(text)); }

Wide FullPath(std::string_view path) {
  const Wide given(path);
  const Text full = ReadGrowing([&](wchar_t* units, DWORD size) {
    return GetFullPathNameW(given.c_str(), size, units, nullptr);
  });
  // Windows leaves room in a folder's path for a short file name.
  constexpr size_t kLongestPlainPath = MAX_PATH - 13;
  if (full.size() <= kLongestPlainPath || StartsWith(full, R"(\\?\)")) return Wide(full);
  return Wide(StartsWith(full, R"(\\)") ? Format(R"(\\?\UNC{})", {Tail(full, 1)})
                                        : Format(R"(\\?\{})", {full}));
}

Text DescribeError(DWORD code) {
  wchar_t words[256];
  const DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS,
                                      nullptr, code, 0, words, std::size(words), nullptr);
  return Format("{} (error {})", {Trim(ToUtf8(words, length)), code});
}

}  // namespace switchyard::os
