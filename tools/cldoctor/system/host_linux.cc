// Answers the questions of host.h on Linux, from file permissions, the user and group databases,
// and the dynamic linker's configuration.

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "loader/os/linux/library_search.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"
#include "tools/cldoctor/system/system_info.h"

namespace switchyard::doctor {
namespace {

bool CanAccess(const std::string& path, int mode) { return access(path.c_str(), mode) == 0; }

uid_t NearestOwner(std::string path) {
  struct stat status = {};
  while (stat(path.c_str(), &status) != 0 && !path.empty() && path != ".") path = FolderOf(path);
  return status.st_uid;
}

#ifdef __GLIBC__
void AddConfiguredFolders(const std::string& file, int depth_left, Strings& folders) {
  for (const std::string& whole_line : Split(ReadStart(file), '\n')) {
    const std::string_view line =
        Trim(std::string_view(whole_line).substr(0, whole_line.find('#')));
    if (line.starts_with('/')) AddOnce(folders, std::string(line));
    if (!line.starts_with("include") || depth_left == 0) continue;
    std::string pattern(Trim(line.substr(std::string_view("include").size())));
    if (!pattern.starts_with('/')) pattern = JoinPath(FolderOf(file), pattern);
    for (const std::string& other : Glob(pattern)) {
      AddConfiguredFolders(other, depth_left - 1, folders);
    }
  }
}
#endif

}  // namespace

void CheckOwnProcess() {
  if (fcntl(STDOUT_FILENO, F_GETFD) < 0) throw OwnFailure("its standard output is closed");
  // If stdin or stderr is closed, the next file that cldoctor opens would get that descriptor.
  for (const int stream : {STDIN_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR | O_CLOEXEC);
  }
  constexpr rlim_t kFewestDescriptors = 16;
  if (rlimit limit = {};
      getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < kFewestDescriptors) {
    throw OwnFailure(fmt::format("it may open only {} files (ulimit -n), and needs {}",
                                 limit.rlim_cur, kFewestDescriptors));
  }
}

bool IsUnderWine() { return false; }

bool Exists(const std::string& path) { return CanAccess(path, F_OK); }

std::string FindProgram(const std::string& command) {
  if (!IsBareName(command)) return Exists(command) ? command : "";
  for (const std::string& folder : Split(VariableOrEmpty("PATH"), ':')) {
    if (CanAccess(JoinPath(folder, command), X_OK)) return JoinPath(folder, command);
  }
  return {};
}

bool CanWrite(const std::string& path) {
  if (Exists(path)) return CanAccess(path, W_OK);
  std::string folder = FolderOf(path);
  while (!folder.empty() && folder != "." && !Exists(folder)) folder = FolderOf(folder);
  // The final slash makes the check fail if this path is a file and not a folder.
  return CanAccess(folder + "/", W_OK | X_OK);
}

bool IsOwnedByUser(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && status.st_uid == getuid();
}

bool IsRoot() { return getuid() == 0; }

std::string OwnerOf(const std::string& path) {
  const uid_t owner = NearestOwner(path);
  if (owner == 0) return "root";
  const passwd* user = getpwuid(owner);
  return user != nullptr ? user->pw_name : std::to_string(owner);
}

VariableChanges KeepRootOutOfUsersFolders() {
  if (!IsRoot()) return {};
  const auto is_another_users = [](const char* variable) {
    const std::string folder = VariableOrEmpty(variable);
    return os::IsAbsolute(folder) && NearestOwner(folder) != 0;
  };
  VariableChanges changes;
  for (const char* variable :
       {"XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"}) {
    if (is_another_users(variable)) changes.push_back({variable, std::nullopt});
  }
  if (!is_another_users("HOME")) return changes;
  if (!os::IsAbsolute(VariableOrEmpty("XDG_CONFIG_HOME")))
    changes.push_back({"XDG_CONFIG_HOME", JoinPath(VariableOrEmpty("HOME"), ".config")});
  const passwd* root = getpwuid(0);
  changes.push_back({"HOME", root != nullptr ? root->pw_dir : "/root"});
  return changes;
}

std::string UnreadablePartOf(const std::string& path) {
  for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    std::string folder = path.substr(0, end);
    if (Exists(folder) && !CanAccess(folder, X_OK) && Exists(folder + "/")) return folder;
  }
  return Exists(path) && !CanAccess(path, R_OK) ? path : "";
}

std::optional<DeniedNode> CheckNode(const std::string& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode) || CanAccess(path, R_OK | W_OK)) {
    return std::nullopt;
  }
  constexpr mode_t kGroupAccess = S_IRGRP | S_IWGRP;
  const passwd* user = getpwuid(getuid());
  const group* owners = getgrgid(status.st_gid);
  DeniedNode node = {
      .group = owners != nullptr ? owners->gr_name : std::to_string(status.st_gid),
      .group_has_name = owners != nullptr,
      .group_may_open = (status.st_mode & kGroupAccess) == kGroupAccess && status.st_gid != 0,
      .user = user != nullptr ? user->pw_name : ""};
  if (owners == nullptr) return node;
  for (char** member = owners->gr_mem; *member != nullptr; ++member) {
    if (node.user == *member) node.user_has_joined = true;
  }
  return node;
}

bool MakeLink(const std::string& target, const std::string& link) {
  return symlink(target.c_str(), link.c_str()) == 0;
}

std::string LastError() { return std::strerror(errno); }

ScratchFolder::ScratchFolder(Size size) {
  const std::string given = VariableOrEmpty("TMPDIR");
  const bool uses_disk = size == Size::kLarge && access("/var/tmp", W_OK) == 0;
  const std::string usual = uses_disk ? "/var/tmp" : "/tmp";
  std::string parent = given.empty() ? usual : RealPath(given);
  // An unwritable temporary folder breaks drivers. cldoctor must still work, to report the problem.
  if (size == Size::kSmall && !UnwritableTemporaryFolder().empty() &&
      !AlternativeTemporaryFolder().empty())
    parent = AlternativeTemporaryFolder();
  path_ = JoinPath(parent, "cldoctor-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr) {
    throw OwnFailure(fmt::format("cannot make a folder in {}: {}", parent, std::strerror(errno)));
  }
}

Strings SystemLibraryFolders() {
  Strings folders;
#ifdef __GLIBC__
  AddConfiguredFolders("/etc/ld.so.conf", /*depth_left=*/3, folders);
  for (const char* folder : {"/lib64", "/usr/lib64", "/lib", "/usr/lib"}) AddOnce(folders, folder);
#else
  for (const std::string& line : Split(os::MuslSystemFolders(), '\n')) {
    for (const std::string& folder : Split(line, ':')) AddOnce(folders, folder);
  }
#endif
  return folders;
}

}  // namespace switchyard::doctor
