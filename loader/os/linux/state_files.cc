// Keeps the loader's files in $XDG_RUNTIME_DIR/switchyard on Linux. A held file is locked with
// flock, and is written through a memory mapping.

#include "loader/os/state_files.h"

#include <sys/file.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstring>

#include "loader/os/linux/kernel_files.h"
#include "loader/os/posix/input_file.h"
#include "loader/os/posix/user_folders.h"

namespace switchyard::os {
namespace {

// Creates a file that holds all of `content`, and returns its open descriptor. On failure it
// returns -1 and leaves no new file.
int CreateFile(const Text& path, std::string_view content) {
  if (!IsWithinFileSizeLimit(content.size())) return -1;
  const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return -1;
  if (write(file, content.data(), content.size()) == static_cast<ssize_t>(content.size())) {
    return file;
  }
  close(file);
  RemoveFile(path.c_str());
  return -1;
}

}  // namespace

Text StateFolderPath() { return InUserFolder("XDG_RUNTIME_DIR", nullptr, "switchyard"); }

bool IsOwnFolder(const Text& path) {
  struct stat folder;
  return stat(path.c_str(), &folder) == 0 && S_ISDIR(folder.st_mode) &&
         folder.st_uid == geteuid() && (folder.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// Under sudo the environment may still name the user's folders, in which root must not create
// files.
bool MakeOwnFolder(const Text& path) {
  if (path.empty()) return false;
  if (IsOwnFolder(path)) return true;
  struct stat parent;
  if (stat(Text(FolderOf(path)).c_str(), &parent) != 0 || parent.st_uid != geteuid()) return false;
  mkdir(path.c_str(), 0700);
  return IsOwnFolder(path);
}

bool WriteNewFile(const Text& path, std::string_view content) {
  const NoCancellation no_cancellation;
  const int file = CreateFile(path, content);
  return file >= 0 && close(file) == 0;
}

bool RenameFile(const Text& from, const Text& to) { return rename(from.c_str(), to.c_str()) == 0; }

uint64_t ModificationTime(const Text& path) {
  struct stat file;
  if (stat(path.c_str(), &file) != 0) return 0;
  return static_cast<uint64_t>(file.st_mtim.tv_sec) << 32 | file.st_mtim.tv_nsec;
}

// The descriptor is closed, and a mapping keeps the lock alive. A descriptor would not be reliable:
// a driver may close every descriptor, and a child that a driver forks would keep the descriptor
// open after this process has ended.
HeldFile CreateHeldFile(const Text& path) {
  const NoCancellation no_cancellation;
  // The whole file is written first, so that a later store into the mapping cannot fault on a full
  // disk.
  static constinit char zeros[kHeldFileBytes] = {};
  const int file = CreateFile(path, {zeros, sizeof(zeros)});
  if (file < 0) return nullptr;
  void* mapping = MAP_FAILED;
  if (flock(file, LOCK_EX | LOCK_NB) == 0) {
    mapping = mmap(nullptr, kHeldFileBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  close(file);
  if (mapping == MAP_FAILED) {
    RemoveFile(path.c_str());
    return nullptr;
  }
  madvise(mapping, kHeldFileBytes, MADV_DONTFORK);
  return mapping;
}

void OverwriteHeldFile(HeldFile file, std::string_view content) {
  std::memcpy(file, content.data(), content.size());
}

void ReleaseHeldFile(HeldFile file) { munmap(file, kHeldFileBytes); }

bool IsHeld(const Text& path) {
  const InputFile file(path.c_str());
  return file.opened() && flock(file.descriptor(), LOCK_SH | LOCK_NB) != 0;
}

}  // namespace switchyard::os
