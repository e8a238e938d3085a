#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>

#include "loader/os/process.h"
#include "tools/cldoctor/system/edit_file.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

[[noreturn]] void Fail(const std::string& path) {
  throw EditFailure(fmt::format("cannot write {}: {}", path, std::strerror(errno)));
}

// Unlike realpath, this also follows a link to a file that is not there yet.
std::string FollowLinks(std::string path) {
  constexpr int kMostLinks = 40;
  for (int count = 0; count < kMostLinks; ++count) {
    char target[PATH_MAX];
    const ssize_t size = readlink(path.c_str(), target, sizeof(target));
    if (size <= 0) return path;
    const std::string_view next(target, size);
    path = os::IsAbsolute(next) ? std::string(next) : JoinPath(FolderOf(path), next);
  }
  errno = ELOOP;
  Fail(path);
}

void MakeFolders(const std::string& folder, Readers readers) {
  if (folder.empty() || Exists(folder)) return;
  MakeFolders(FolderOf(folder), readers);
  if (mkdir(folder.c_str(), 0755) != 0 && errno != EEXIST) Fail(folder);
  if (readers == Readers::kEveryone) chmod(folder.c_str(), 0755);
}

// The last holder of the lock may have renamed or removed the file that we opened.
bool IsStillAt(int file, const std::string& path) {
  struct stat opened = {};
  struct stat named = {};
  return fstat(file, &opened) == 0 && lstat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

}  // namespace

FileEdit::FileEdit(const std::string& path, Readers readers)
    : path_(FollowLinks(path)), readers_(readers) {
  MakeFolders(FolderOf(path_), readers);
  for (const int64_t began = Milliseconds(); Milliseconds() - began < kPatienceMilliseconds;) {
    const int lock = open(LockPath().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0644);
    if (lock < 0) Fail(path_);
    const bool locked = flock(lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno != EWOULDBLOCK) Fail(path_);
    if (locked && IsStillAt(lock, LockPath())) {
      lock_ = lock;
      return;
    }
    close(lock);
    os::SleepBriefly();
  }
  throw EditFailure(fmt::format("another program holds {}", LockPath()));
}

FileEdit::~FileEdit() {
  if (!draft_path_.empty()) unlink(draft_path_.c_str());
  if (draft_ >= 0) close(static_cast<int>(draft_));
  const int lock = static_cast<int>(lock_);
  if (lseek(lock, 0, SEEK_END) == 0) unlink(LockPath().c_str());
  close(lock);
}

void FileEdit::Replace(std::string_view content) {
  for (int number = 0; draft_ < 0; ++number) {
    draft_ = open(DraftPath(number).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (draft_ < 0 && errno != EEXIST) Fail(path_);
    if (draft_ >= 0) draft_path_ = DraftPath(number);
  }
  const int draft = static_cast<int>(draft_);
  if (struct stat old = {}; stat(path_.c_str(), &old) == 0) {
    // A rename would get round the file's own permissions.
    if (access(path_.c_str(), W_OK) != 0 || fchmod(draft, old.st_mode & 07777) != 0) Fail(path_);
    // Only root can give a file away. Anyone else who may write it becomes its owner.
    [[maybe_unused]] const int kept = fchown(draft, old.st_uid, old.st_gid);
  } else if (readers_ == Readers::kEveryone && fchmod(draft, 0644) != 0) {
    Fail(path_);
  }
  // Past `ulimit -f` we want the error, and not to die with the draft left behind.
  std::signal(SIGXFSZ, SIG_IGN);
  while (!content.empty()) {
    const ssize_t count = write(draft, content.data(), content.size());
    if (count < 0) Fail(path_);
    content.remove_prefix(count);
  }
  if (fsync(draft) != 0 || rename(draft_path_.c_str(), path_.c_str()) != 0) Fail(path_);
  draft_path_.clear();
}

}  // namespace switchyard::doctor
