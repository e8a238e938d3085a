// Where this operating system keeps its drivers, layers and settings.

#ifndef SWITCHYARD_LOADER_OS_SOURCES_H_
#define SWITCHYARD_LOADER_OS_SOURCES_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/os/files.h"

namespace switchyard::os {

// Its functions are not pure, since an unoptimised build would then need the C++ runtime.
class SourceSink {
 public:
  // A folder of .icd or .lay files.
  virtual void AddFolder(const Text& /*path*/) {}

  // A library that the system itself names, in the place described by `source`.
  virtual void AddLibrary(std::string_view /*source*/, std::string_view /*library*/) {}

  // A place other than a folder that was searched, and how many libraries it named.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps the result.
  virtual void AddPlace(std::string_view /*name*/, FileResult /*result*/, size_t /*found*/) {}

 protected:
  ~SourceSink() = default;
};

// The user's own drivers. The caller decides whether the user is trusted.
void ListUserDrivers(SourceSink& sink);

// The drivers installed together with the loader at `loader_path`.
void ListPrefixDrivers(const Text& loader_path, SourceSink& sink);

// Both in loading order.
void ListSystemDrivers(SourceSink& sink);
void ListSystemLayers(SourceSink& sink);

// Where a bare .icd name is looked for first. Empty where the system has no such folder.
std::string_view SystemVendorsFolder();

// Each is empty where there is no such file to look for.
Text UserSettingsFile();
Text PrefixSettingsFile(const Text& loader_path);
std::string_view SystemSettingsFile();

// Whether a file or folder in the prefix is as trustworthy as the loader's own file. Without this
// rule, anyone could plant drivers for a loader that was unpacked under /tmp.
FileResult CheckPrefixPath(const Text& loader_path, const Text& path);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_SOURCES_H_
