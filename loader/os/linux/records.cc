#include "loader/os/records.h"

#include <link.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <cerrno>
#include <cstdio>
#include <ctime>

#include "loader/base/strings.h"
#include "loader/os/linux/input_file.h"
#include "loader/os/linux/library_search.h"
#include "loader/os/linux/user_folders.h"

namespace switchyard::os {
namespace {

// A held file gets its second mode once it is locked. Until then its free lock means nothing.
constexpr mode_t kModeWhileMade = 0600;
constexpr mode_t kModeOnceHeld = 0400;

int CreateFile(const Text& path) {
  return open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, kModeWhileMade);
}

void AppendFileStamp(const char* path, Text& stamp) {
  struct stat file = {};
  stat(path, &file);
  stamp.AppendFormat("{} {} {} {};",
                     {file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec});
}

}  // namespace

Text RuntimeFolder() { return InUserFolder("XDG_RUNTIME_DIR", nullptr, "switchyard"); }

Text StateFolder() { return InUserFolder("XDG_STATE_HOME", ".local/state", "switchyard"); }

bool IsOwnFolder(const Text& path) {
  struct stat folder;
  return stat(path.c_str(), &folder) == 0 && S_ISDIR(folder.st_mode) &&
         folder.st_uid == geteuid() && (folder.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Under sudo the variables may still name the user's folders, which root must not fill.
bool MakeOwnFolder(const Text& path, Parents parents) {
  if (IsOwnFolder(path)) return true;
  const Text parent(FolderOf(path));
  struct stat status = {};
  if (parent.empty()) return false;
  const bool may_make =
      stat(parent.c_str(), &status) == 0
          ? status.st_uid == geteuid()
          : errno == ENOENT && parents == Parents::kAreMade && MakeOwnFolder(parent, parents);
  if (may_make) mkdir(path.c_str(), 0700);
  return may_make && IsOwnFolder(path);
}

bool WriteNewFile(const Text& path, std::string_view content) {
  const NoCancellation no_cancellation;
  // Past this limit a write would kill the program.
  rlimit limit = {};
  if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur < content.size()) return false;
  const int file = CreateFile(path);
  if (file < 0) return false;
  const bool is_whole =
      write(file, content.data(), content.size()) == static_cast<ssize_t>(content.size());
  return close(file) == 0 && is_whole;
}

bool RenameFile(const Text& from, const Text& to) { return rename(from.c_str(), to.c_str()) == 0; }

void RemoveFile(const Text& path) { unlink(path.c_str()); }

// A mapping keeps the lock in place of the descriptor. A driver may close every descriptor, and a
// process that it forks would keep one open after ours has ended.
void* CreateHeldFile(const Text& path) {
  const NoCancellation no_cancellation;
  const int file = CreateFile(path);
  if (file < 0) return nullptr;
  void* hold = MAP_FAILED;
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && fchmod(file, kModeOnceHeld) == 0) {
    hold = mmap(nullptr, 1, PROT_NONE, MAP_SHARED, file, 0);
  }
  if (hold == MAP_FAILED) {
    RemoveFile(path);
  } else {
    madvise(hold, 1, MADV_DONTFORK);
  }
  close(file);
  return hold != MAP_FAILED ? hold : nullptr;
}

void ReleaseHeldFile(void* hold) { munmap(hold, 1); }

bool IsAbandoned(const Text& path, unsigned seconds) {
  const InputFile file(path.c_str());
  if (!file.opened()) return false;
  timespec now = {};
  clock_gettime(CLOCK_REALTIME, &now);
  if (int64_t{now.tv_sec} - file.status().st_mtim.tv_sec > int64_t{seconds}) return true;
  return (file.status().st_mode & 0777) == kModeOnceHeld &&
         flock(file.descriptor(), LOCK_SH | LOCK_NB) == 0;
}

void AppendLibraryStamp(const char* name, Text& stamp) {
  AppendFileStamp(FindLibraryFile(name).c_str(), stamp);
}

void AppendBootStamp(Text& stamp) { AppendProcFile("/proc/sys/kernel/random/boot_id", stamp); }

void AppendUserStamp(Text& stamp) {
  Text status;
  AppendProcFile("/proc/self/status", status);
  std::string_view lines = status;
  for (std::string_view line; TakeItem(lines, '\n', line);) {
    if (StartsWith(line, "Uid:") || StartsWith(line, "Gid:") || StartsWith(line, "Groups:"))
      stamp.Append(line);
  }
}

// A node's time of change covers its owner, its mode and its access list.
void AppendDeviceStamp(Text& stamp) {
  struct Listing {
    const char* folder;
    Text& stamp;
  };
  const auto append = [](std::string_view name, void* context) {
    const auto& [folder, text] = *static_cast<Listing*>(context);
    std::string_view starts = "accel card dxg kfd kgsl mali nvidia renderD";
    for (std::string_view start; TakeItem(starts, ' ', start);) {
      if (StartsWith(name, start)) AppendFileStamp(JoinPath(folder, name).c_str(), text);
    }
  };
  for (const char* folder : {"/dev", "/dev/dri", "/dev/accel"}) {
    Listing listing = {folder, stamp};
    ListFolder(folder, append, &listing);
  }
}

void AppendProgramStamp(Text& stamp) {
  // It is rewritten when any library is installed, and so when a driver's dependency is mended.
  AppendFileStamp(LinkerSearchFile().c_str(), stamp);
  AppendFileStamp("/proc/self/exe", stamp);
  if (const char* folders = std::getenv("LD_LIBRARY_PATH")) stamp.Append(folders);
}

void AppendLoadedLibraries(Text& stamp) {
  const auto append = [](dl_phdr_info* library, size_t /*size*/, void* text) {
    if (library->dlpi_name != nullptr) static_cast<Text*>(text)->Append(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(append, &stamp);
}

}  // namespace switchyard::os
