// Reads a file's size, times and kind on Windows.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_FILE_ATTRIBUTES_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_FILE_ATTRIBUTES_H_

#include <cstdint>

#include "loader/os/windows/wide.h"

namespace switchyard::os {

// Every field of the result is zero if there is no such file.
inline WIN32_FILE_ATTRIBUTE_DATA AttributesOf(std::string_view path) {
  WIN32_FILE_ATTRIBUTE_DATA file = {};
  if (!GetFileAttributesExW(FullPath(path).c_str(), GetFileExInfoStandard, &file)) return {};
  return file;
}

inline uint64_t TicksOf(const FILETIME& time) {
  return uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_FILE_ATTRIBUTES_H_
