#include "loader/os/fingerprints.h"

#include <link.h>

#include <climits>

#include "loader/base/strings.h"
#include "loader/os/linux/kernel_files.h"
#include "loader/os/linux/library_search.h"
#include "loader/os/posix/input_file.h"

namespace switchyard::os {
namespace {

void AppendFileFingerprint(const char* path, Text& stamp) {
  struct stat file = {};
  stat(path, &file);
  stamp.AppendFormat("{} {} {} {};",
                     {file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec});
}

}  // namespace

void AppendLibraryFingerprint(const char* name, Text& stamp) {
  AppendFileFingerprint(FindLibraryFile(name).c_str(), stamp);
}

// Containers share their host's boot, and machines from one image may share a name.
void AppendMachineFingerprint(Text& stamp) {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, sizeof(name) - 1);
  stamp.Append(name);
  AppendBootFingerprint(stamp);
}

void AppendBootFingerprint(Text& stamp) {
  AppendProcFile("/proc/sys/kernel/random/boot_id", stamp);
}

void AppendUserFingerprint(Text& stamp) {
  Text status;
  AppendProcFile("/proc/self/status", status);
  std::string_view lines = status;
  for (std::string_view line; TakeItem(lines, '\n', line);) {
    if (StartsWith(line, "Uid:") || StartsWith(line, "Gid:") || StartsWith(line, "Groups:"))
      stamp.Append(line);
  }
}

// A node's time of change covers its owner, its mode and its access list.
void AppendDeviceFingerprint(Text& stamp) {
  struct Listing {
    const char* folder;
    Text& stamp;
  };
  const auto append = [](std::string_view name, void* context) {
    const auto& [folder, text] = *static_cast<Listing*>(context);
    std::string_view starts = "accel card dxg kfd kgsl mali nvidia renderD";
    for (std::string_view start; TakeItem(starts, ' ', start);) {
      if (StartsWith(name, start)) AppendFileFingerprint(JoinPath(folder, name).c_str(), text);
    }
  };
  for (const char* folder : {"/dev", "/dev/dri", "/dev/accel"}) {
    Listing listing = {folder, stamp};
    ListFolder(folder, append, &listing);
  }
}

void AppendInstalledLibrariesFingerprint(Text& stamp) {
  AppendFileFingerprint(LinkerSearchFile().c_str(), stamp);
}

void AppendLoadedLibrariesFingerprint(Text& stamp) {
  const auto append = [](dl_phdr_info* library, size_t /*size*/, void* text) {
    if (library->dlpi_name != nullptr) static_cast<Text*>(text)->Append(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(append, &stamp);
}

}  // namespace switchyard::os
