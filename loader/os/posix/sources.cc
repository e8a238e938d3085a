#include "loader/os/sources.h"

#include <cerrno>

#include "loader/base/strings.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/process.h"

namespace switchyard::os {

void ListUserDrivers(SourceSink& sink) {
  // The XDG specification says to ignore a relative path.
  Text config;
  Text home;
  if (ReadVariable("XDG_CONFIG_HOME", config) && StartsWith(config, "/")) {
    sink.AddFolder(JoinPath(config, "OpenCL/vendors"));
  } else if (ReadVariable("HOME", home) && StartsWith(home, "/")) {
    sink.AddFolder(JoinPath(home, ".config/OpenCL/vendors"));
  }
}

void ListPrefixDrivers(const Text& loader_path, SourceSink& sink) {
  if (loader_path.empty()) return;
  const std::string_view loader_folder = FolderOf(loader_path);
  const Text folder =
      JoinPath(loader_folder.empty() ? "" : FolderOf(loader_folder), "etc/OpenCL/vendors");
  if (folder.view() == SystemVendorsFolder()) return;
  // Otherwise anyone could plant drivers for a loader that was unpacked under /tmp.
  const InputFile opened_folder(folder.c_str());
  if (!opened_folder.opened()) return sink.AddPlace(folder, FailureOf(errno), 0);
  const InputFile loader(loader_path.c_str());
  if (!loader.opened() || loader.owner() != opened_folder.owner()) {
    return sink.AddPlace(folder, {FileStatus::kUnreadable, Text("its owner is not the loader's")},
                         0);
  }
  sink.AddFolder(folder);
}

void ListSystemDrivers(SourceSink& sink) { sink.AddFolder(Text(SystemVendorsFolder())); }

void ListSystemLayers(SourceSink& sink) { sink.AddFolder(Text(SWITCHYARD_LAYERS_DIR)); }

std::string_view SystemVendorsFolder() { return SWITCHYARD_VENDORS_DIR; }

}  // namespace switchyard::os
