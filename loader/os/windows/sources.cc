// Lists where drivers, layers and settings are on Windows. The system's drivers come from graphics
// adapters, display device keys, the OpenCLOn12 package and the Khronos Vendors key.

#include "loader/os/sources.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/os/windows/khronos_keys.h"
#include "loader/os/windows/system_drivers.h"

namespace switchyard::os {
namespace {

constexpr char kSettingsFile[] = "OpenCL\\switchyard.conf";

// Older drivers register in the Vendors key, and an upgrade may leave the old copy registered
// there.
bool IsOtherCopyOf(const SystemDriver& newer, std::string_view library) {
  return EqualsIgnoringCase(FileNameOf(newer.library), FileNameOf(library)) &&
         !EqualsIgnoringCase(newer.library, library);
}

FileResult FindVendorsKeyDrivers(SystemDrivers& drivers) {
  const size_t count_from_devices = drivers.size();
  Vector<NumberedLibrary> values;
  FileResult result = ReadKhronosKey(kVendorsKey, values);
  for (NumberedLibrary& value : values) {
    const SystemDriver* begin = drivers.begin();
    const SystemDriver* end = begin + count_from_devices;
    const SystemDriver* newer = std::find_if(begin, end, [&](const SystemDriver& driver) {
      return IsOtherCopyOf(driver, value.library);
    });
    if (value.number != 0) {
      Log(LogLevel::kInfo, "{}: {} is switched off", {kVendorsKey, value.library});
    } else if (newer != end) {
      Log(LogLevel::kInfo, "{}: {} is skipped, since {} names {}",
          {kVendorsKey, value.library, newer->source, newer->library});
    } else {
      drivers.Append({Text(kVendorsKey), std::move(value.library)});
    }
  }
  return result;
}

bool IsCloserToDriver(const NumberedLibrary& left, const NumberedLibrary& right) {
  if (left.number != right.number) return left.number < right.number;
  return left.library.view() < right.library.view();
}

}  // namespace

void ListUserDrivers(SourceSink& /*sink*/) {}

void ListPrefixDrivers(const Text& loader_path, SourceSink& sink) {
  if (!loader_path.empty()) sink.AddFolder(JoinPath(FolderOf(loader_path), "OpenCL\\vendors"));
}

void ListSystemDrivers(SourceSink& sink) {
  SystemDrivers drivers;
  const auto search = [&](const char* place, FileResult (*find)(SystemDrivers&)) {
    const size_t before = drivers.size();
    FileResult result = find(drivers);
    sink.AddPlace(place, std::move(result), drivers.size() - before);
  };
  search("graphics adapters", FindAdapterDrivers);
  search("display device keys", FindDeviceKeyDrivers);
  search("the OpenCLOn12 package", FindPackageDriver);
  search(kVendorsKey, FindVendorsKeyDrivers);
  OrderByDxgi(drivers);
  for (const SystemDriver& driver : drivers) {
    if (!driver.library.empty()) sink.AddLibrary(driver.source, driver.library);
  }
}

void ListSystemLayers(SourceSink& sink) {
  Vector<NumberedLibrary> values;
  FileResult result = ReadKhronosKey(kLayersKey, values);
  sink.AddPlace(kLayersKey, std::move(result), values.size());
  std::ranges::make_heap(values, IsCloserToDriver);
  std::ranges::sort_heap(values, IsCloserToDriver);
  for (const NumberedLibrary& layer : values) {
    if (!layer.library.empty()) sink.AddLibrary(kLayersKey, layer.library);
  }
}

std::string_view SystemVendorsFolder() { return {}; }

Text UserSettingsFile() {
  Text folder;
  ReadVariable("APPDATA", folder);
  return IsAbsolute(folder) ? JoinPath(folder, kSettingsFile) : Text();
}

Text PrefixSettingsFile(const Text& loader_path) {
  return loader_path.empty() ? Text() : JoinPath(FolderOf(loader_path), kSettingsFile);
}

std::string_view SystemSettingsFile() { return {}; }

// The prefix is inside the DLL's own folder, so whoever can write there could replace the DLL.
FileResult CheckPrefixPath(const Text& /*loader_path*/, const Text& /*path*/) { return {}; }

}  // namespace switchyard::os
