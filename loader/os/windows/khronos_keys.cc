// Enumerates the values of a Khronos registry key, in the registry view that matches this process's
// architecture.

#include "loader/os/windows/khronos_keys.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {

FileResult ReadKhronosKey(const char* name, Vector<NumberedLibrary>& values) {
  constexpr DWORD kLongestValueName = 16384;
  // A key that is deleted while open fails at every index, and never reports its end.
  constexpr DWORD kMostValues = 65536;
  std::string_view subkey = name;
  TakeUntil(subkey, '\\');
  HKEY key = nullptr;
  // With no view flag, Windows redirects a 32-bit process to WOW6432Node.
  const LSTATUS opened = RegOpenKeyExW(HKEY_LOCAL_MACHINE, Wide(subkey).c_str(), 0, KEY_READ, &key);
  if (opened != ERROR_SUCCESS) {
    return {opened == ERROR_FILE_NOT_FOUND ? FileStatus::kAbsent : FileStatus::kUnreadable,
            DescribeError(opened)};
  }
  Wide buffer;
  wchar_t* library = buffer.Reset(kLongestValueName);
  for (DWORD index = 0; library != nullptr && index < kMostValues; ++index) {
    DWORD length = kLongestValueName;
    DWORD type = REG_NONE;
    DWORD number = 0;
    DWORD bytes = sizeof(number);
    const LSTATUS result = RegEnumValueW(key, index, library, &length, nullptr, &type,
                                         reinterpret_cast<BYTE*>(&number), &bytes);
    if (result == ERROR_NO_MORE_ITEMS) break;
    if (result == ERROR_SUCCESS && type == REG_DWORD && bytes == sizeof(number) && length != 0) {
      values.Append({ToUtf8(library, length), number});
    } else {
      Log(LogLevel::kWarn, "{}: skipped value {}, which is not a named REG_DWORD", {name, index});
    }
  }
  RegCloseKey(key);
  return {};
}

}  // namespace switchyard::os
