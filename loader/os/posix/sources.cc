// Lists where drivers, layers and settings are on POSIX systems: in the user's configuration
// folder, in the loader's prefix and in the system's folders. It also checks that files in the
// prefix can be trusted.

#include "loader/os/sources.h"

#include <sys/stat.h>

#include <cerrno>

#include "loader/base/strings.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/posix/system_places.h"
#include "loader/os/posix/user_folders.h"

namespace switchyard::os {
namespace {

// The prefix is the folder above the loader's own folder. It is empty for a loader in /lib.
std::string_view PrefixOf(std::string_view loader_path) {
  const std::string_view folder = FolderOf(loader_path);
  return folder.empty() ? "" : FolderOf(folder);
}

// Returns the path of `name` in the loader's prefix. The result is empty if the loader has no
// prefix, or if the path equals `system_path`, which is read anyway.
Text InPrefix(const Text& loader_path, std::string_view name, std::string_view system_path) {
  const std::string_view prefix = PrefixOf(loader_path);
  // A loader in a folder such as /usr/lib/x86_64-linux-gnu has no prefix. Debian keeps the system's
  // own libraries there.
  const bool is_no_prefix = prefix == "/usr/lib" || prefix == "/lib";
  Text path = JoinPath(prefix, name);
  if (loader_path.empty() || is_no_prefix || path.view() == system_path) path.Truncate(0);
  return path;
}

Text InUserConfig(std::string_view name) {
  return InUserFolder("XDG_CONFIG_HOME", ".config", name);
}

FileResult Untrusted(const char* reason) { return {FileStatus::kUnreadable, Text(reason)}; }

}  // namespace

FileResult CheckPrefixPath(const Text& loader_path, const Text& path) {
  struct stat target = {};
  struct stat loader = {};
  if (stat(path.c_str(), &target) != 0 || stat(loader_path.c_str(), &loader) != 0) {
    return FailureOf(errno);
  }
  if (target.st_uid != loader.st_uid) return Untrusted("its owner is not the loader's");
  if ((target.st_mode & ~loader.st_mode & S_IWOTH) != 0) return Untrusted("all users may write it");
  // Whoever owns a link or a folder on the way decides where the path leads.
  const size_t prefix_size = PrefixOf(loader_path).size();
  Text step(path.view());
  if (step.failed()) return FailureOf(ENOMEM);
  for (; step.size() > prefix_size; step.Truncate(FolderOf(step).size())) {
    if (lstat(step.c_str(), &target) != 0) return FailureOf(errno);
    if (target.st_uid != loader.st_uid && target.st_uid != 0) {
      return Untrusted("a link or folder on the way has another owner than the loader");
    }
  }
  return {};
}

void ListUserDrivers(SourceSink& sink) {
  const Text folder = InUserConfig("OpenCL/vendors");
  if (!folder.empty()) sink.AddFolder(folder);
}

void ListPrefixDrivers(const Text& loader_path, SourceSink& sink) {
  const Text folder = InPrefix(loader_path, "etc/OpenCL/vendors", SystemVendorsFolder());
  if (folder.empty()) return;
  FileResult trust = CheckPrefixPath(loader_path, folder);
  if (trust.status != FileStatus::kOk) return sink.AddPlace(folder, std::move(trust), 0);
  sink.AddFolder(folder);
}

void ListSystemDrivers(SourceSink& sink) { sink.AddFolder(Text(SystemVendorsFolder())); }

void ListSystemLayers(SourceSink& sink) { sink.AddFolder(Text(kLayersFolder)); }

std::string_view SystemVendorsFolder() { return kVendorsFolder; }

Text UserSettingsFile() { return InUserConfig("OpenCL/switchyard.conf"); }

Text PrefixSettingsFile(const Text& loader_path) {
  return InPrefix(loader_path, "etc/OpenCL/switchyard.conf", SystemSettingsFile());
}

std::string_view SystemSettingsFile() { return kSettingsFile; }

}  // namespace switchyard::os
