// Declares where this operating system keeps OpenCL drivers, layers and settings files. The prefix
// is the folder tree in which the loader itself is installed.

#ifndef SWITCHYARD_LOADER_OS_SOURCES_H_
#define SWITCHYARD_LOADER_OS_SOURCES_H_

#include <string_view>

#include "loader/base/text.h"
#include "loader/os/files.h"

namespace switchyard::os {

// Receives the search locations and libraries that the functions below find. Its methods are not
// pure virtual, because an unoptimised build would then need the C++ runtime.
class SourceSink {
 public:
  // Adds a folder of .icd or .lay files.
  virtual void AddFolder(const Text& /*path*/) {}

  // Adds a library that the system itself names. `source` describes where the name was found.
  virtual void AddLibrary(std::string_view /*source*/, std::string_view /*library*/) {}

  // Reports a search location other than a folder, and how many libraries it named.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): an override keeps the result.
  virtual void AddPlace(std::string_view /*name*/, FileResult /*result*/, size_t /*found*/) {}

 protected:
  ~SourceSink() = default;
};

// Lists the user's own drivers. The caller decides whether the user is trusted.
void ListUserDrivers(SourceSink& sink);

// Lists the drivers that are installed together with the loader at `loader_path`.
void ListPrefixDrivers(const Text& loader_path, SourceSink& sink);

// These list the system's drivers and layers, in the order of loading.
void ListSystemDrivers(SourceSink& sink);
void ListSystemLayers(SourceSink& sink);

// The folder in which a bare .icd name is looked for first. It is empty if the system has no such
// folder.
std::string_view SystemVendorsFolder();

// Each of these paths is empty if there is no such file to look for.
Text UserSettingsFile();
Text PrefixSettingsFile(const Text& loader_path);
std::string_view SystemSettingsFile();

// Checks that a file or folder in the prefix is as trustworthy as the loader's own file. Without
// this check, anyone could plant drivers for a loader that was unpacked under /tmp.
FileResult CheckPrefixPath(const Text& loader_path, const Text& path);

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_SOURCES_H_
