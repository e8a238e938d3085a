// The Vendors and Layers keys, where each value's name is a library and its data a number.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_KHRONOS_KEYS_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_KHRONOS_KEYS_H_

#include <cstdint>

#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/os/files.h"

namespace switchyard::os {

inline constexpr char kVendorsKey[] = R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)";
inline constexpr char kLayersKey[] = R"(HKLM\SOFTWARE\Khronos\OpenCL\Layers)";

struct NumberedLibrary {
  Text library;
  uint32_t number = 0;
};

// Appends the REG_DWORD values of one of those keys, and steps over all others.
FileResult ReadKhronosKey(const char* name, Vector<NumberedLibrary>& values);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_KHRONOS_KEYS_H_
