// Finds the OpenCLOn12 driver, which the Microsoft Store installs as an app package.

#include "loader/base/compiler.h"
#include "loader/base/limits.h"
#include "loader/os/windows/system_drivers.h"
#include "loader/os/windows/system_library.h"
#include "loader/os/windows/wide.h"

namespace switchyard::os {
namespace {

constexpr wchar_t kFamily[] = L"Microsoft.D3DMappingLayers_8wekyb3d8bbwe";

#if defined(SWITCHYARD_ARM64)
constexpr char kDriverInPackage[] = "arm64\\OpenCLOn12.dll";
#elif defined(SWITCHYARD_X86_64)
constexpr char kDriverInPackage[] = "x64\\OpenCLOn12.dll";
#else
constexpr char kDriverInPackage[] = "x86\\OpenCLOn12.dll";
#endif

using ListPackages = LONG WINAPI(const wchar_t* family, UINT32* count, wchar_t** names,
                                 UINT32* length, wchar_t* buffer);
using GetPackagePath = LONG WINAPI(const wchar_t* name, UINT32* length, wchar_t* path);

// Leaves `name` empty if the package is not installed.
LONG FindFirstPackage(ListPackages* list, Text& name) {
  UINT32 count = 0;
  UINT32 length = 0;
  LONG result = list(kFamily, &count, nullptr, &length, nullptr);
  for (int attempt = 0; attempt < kMaxAttempts && result == ERROR_INSUFFICIENT_BUFFER; ++attempt) {
    if (count == 0) return ERROR_SUCCESS;
    Vector<wchar_t*> names;
    Wide buffer;
    wchar_t* units = buffer.Reset(length);
    if (units == nullptr || count > kMaxCandidates || !names.Resize(count))
      return ERROR_OUTOFMEMORY;
    result = list(kFamily, &count, names.begin(), &length, units);
    if (result == ERROR_SUCCESS && count != 0) name = ToUtf8(names[0]);
  }
  return result;
}

LONG FindPackageFolder(GetPackagePath* get_path, const Wide& name, Text& folder) {
  UINT32 length = 0;
  LONG result = get_path(name.c_str(), &length, nullptr);
  for (int attempt = 0; attempt < kMaxAttempts && result == ERROR_INSUFFICIENT_BUFFER; ++attempt) {
    Wide buffer;
    wchar_t* units = buffer.Reset(length);
    if (units == nullptr) return ERROR_OUTOFMEMORY;
    result = get_path(name.c_str(), &length, units);
    if (result == ERROR_SUCCESS) folder = ToUtf8(units);
  }
  return result;
}

}  // namespace

FileResult FindPackageDriver(SystemDrivers& drivers) {
  const SystemLibrary kernel("kernel32.dll");
  ListPackages* list = nullptr;
  GetPackagePath* get_path = nullptr;
  if (!kernel.Find("GetPackagesByPackageFamily", list) ||
      !kernel.Find("GetPackagePathByFullName", get_path)) {
    return {FileStatus::kAbsent, {}};
  }
  Text name;
  Text folder;
  LONG result = FindFirstPackage(list, name);
  if (!name.empty()) result = FindPackageFolder(get_path, Wide(name), folder);
  if (result != ERROR_SUCCESS) return {FileStatus::kUnreadable, DescribeError(result)};
  if (folder.empty()) return {FileStatus::kAbsent, {}};
  drivers.Append({Format("package {}", {name}), JoinPath(folder, kDriverInPackage)});
  return {};
}

}  // namespace switchyard::os
