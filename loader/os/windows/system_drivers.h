// Declares the searches of the places where Windows names OpenCL drivers, and the ordering of the
// drivers found. A fourth place, the Khronos Vendors key, is in khronos_keys.h.

#ifndef SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_DRIVERS_H_
#define SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_DRIVERS_H_

#include <windows.h>

#include <string_view>

#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/os/files.h"

namespace switchyard::os {

struct SystemDriver {
  Text source;
  Text library;
  LUID adapter = {};  // Zero unless a graphics adapter named it.
};

using SystemDrivers = Vector<SystemDriver>;

// How many times to try reading a list that grows between the query for its size and the read.
inline constexpr int kMaxAttempts = 8;

// Each of these appends the drivers that it finds, and returns whether its search location could be
// read.
FileResult FindAdapterDrivers(SystemDrivers& drivers);
FileResult FindDeviceKeyDrivers(SystemDrivers& drivers);
FileResult FindPackageDriver(SystemDrivers& drivers);

// Moves the first driver of each DXGI adapter to the front, which is how the user's GPU
// preference reaches OpenCL.
void OrderByDxgi(SystemDrivers& drivers);

// Returns OpenCLDriverName, or OpenCLDriverNameWow for a 32-bit process on 64-bit Windows.
const wchar_t* DriverValueName();

// Appends the libraries in a REG_SZ or REG_MULTI_SZ, which need not be terminated.
void AddDriverValue(DWORD type, const wchar_t* data, size_t bytes, std::string_view source,
                    LUID adapter, SystemDrivers& drivers);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_WINDOWS_SYSTEM_DRIVERS_H_
