// Reads the Khronos registry keys Vendors and Layers. In these keys each value's name is a library,
// and its data is a number.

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

// Appends the REG_DWORD values of kVendorsKey or kLayersKey, and skips values of any other type.
FileResult ReadKhronosKey(const char* name, Vector<NumberedLibrary>& values);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_KHRONOS_KEYS_H_
