// Computes fingerprints on Linux, from file metadata, /proc and the list of loaded libraries.

#include "loader/os/fingerprints.h"

#include <link.h>

#include <climits>

#include "loader/base/strings.h"
#include "loader/os/linux/kernel_files.h"
#include "loader/os/linux/library_search.h"
#include "loader/os/posix/input_file.h"

namespace switchyard::os {
namespace {

void AppendFileFingerprint(const char* path, Text& fingerprint) {
  struct stat file = {};
  stat(path, &file);
  fingerprint.AppendFormat("{} {} {} {};",
                           {file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec});
}

}  // namespace

void AppendLibraryFingerprint(const char* name, Text& fingerprint) {
  AppendFileFingerprint(FindLibraryFile(name).c_str(), fingerprint);
}

// Both the host name and the boot ID are needed. Containers share their host's boot ID, and
// machines made from one image may share a name.
void AppendMachineFingerprint(Text& fingerprint) {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, sizeof(name) - 1);
  fingerprint.Append(name);
  AppendBootFingerprint(fingerprint);
}

void AppendBootFingerprint(Text& fingerprint) {
  AppendProcFile("/proc/sys/kernel/random/boot_id", fingerprint);
}

void AppendUserFingerprint(Text& fingerprint) {
  Text status;
  AppendProcFile("/proc/self/status", status);
  std::string_view lines = status;
  for (std::string_view line; TakeItem(lines, '\n', line);) {
    if (StartsWith(line, "Uid:") || StartsWith(line, "Gid:") || StartsWith(line, "Groups:"))
      fingerprint.Append(line);
  }
}

// A device node's ctime changes whenever its owner, mode or access list does.
void AppendDeviceFingerprint(Text& fingerprint) {
  struct Listing {
    const char* folder;
    Text& fingerprint;
  };
  const auto append = [](std::string_view name, void* context) {
    const auto& [folder, text] = *static_cast<Listing*>(context);
    std::string_view starts = "accel card dxg kfd kgsl mali nvidia renderD";
    for (std::string_view start; TakeItem(starts, ' ', start);) {
      if (StartsWith(name, start)) AppendFileFingerprint(JoinPath(folder, name).c_str(), text);
    }
  };
  for (const char* folder : {"/dev", "/dev/dri", "/dev/accel"}) {
    Listing listing = {folder, fingerprint};
    ListFolder(folder, append, &listing);
  }
}

void AppendInstalledLibrariesFingerprint(Text& fingerprint) {
  AppendFileFingerprint(LinkerSearchFile().c_str(), fingerprint);
}

void AppendLoadedLibrariesFingerprint(Text& fingerprint) {
  const auto append = [](dl_phdr_info* library, size_t /*size*/, void* text) {
    if (library->dlpi_name != nullptr) static_cast<Text*>(text)->Append(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(append, &fingerprint);
}

}  // namespace switchyard::os
