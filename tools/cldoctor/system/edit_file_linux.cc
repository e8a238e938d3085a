// Edits a file safely on Linux, with flock on a lock file and a rename. The file keeps its mode,
// and its owner where that is possible.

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

// Root may run with another user's HOME. A file that root creates there must belong to that user,
// or the user could not change it. `folder` is the status of the folder that contains `file`.
void GiveToOwnerOfFolder(int file, const struct stat& folder) {
  if (geteuid() != 0 || folder.st_uid == 0) return;
  // A failure is ignored, since fchown fails on a file system that has no owners.
  [[maybe_unused]] const int given = fchown(file, folder.st_uid, folder.st_gid);
}

// Creates a file or folder that does not exist yet, and opens it. On failure it returns -1 and sets
// errno. The parent folder is opened only once, so that the parent's owner cannot replace the
// parent with a link in the meantime.
int CreateNew(const std::string& path, bool is_folder) {
  const int parent = open((FolderOf(path) + "/").c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (parent < 0) return -1;
  const std::string name = NameOfFile(path);
  int made = -1;
  if (!is_folder) {
    made = openat(parent, name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
  } else if (mkdirat(parent, name.c_str(), 0755) == 0) {
    made = openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  }
  const int error = errno;
  if (struct stat status = {}; made >= 0 && fstat(parent, &status) == 0)
    GiveToOwnerOfFolder(made, status);
  close(parent);
  errno = error;
  return made;
}

void MakeFolders(const std::string& folder, Readers readers) {
  if (folder.empty() || Exists(folder)) return;
  MakeFolders(FolderOf(folder), readers);
  // With a doubled slash in the path, the recursive call has already made this folder.
  if (Exists(folder)) return;
  const int made = CreateNew(folder, /*is_folder=*/true);
  if (made < 0 && errno != EEXIST) Fail(folder);
  if (made < 0) return;
  if (readers == Readers::kEveryone) fchmod(made, 0755);
  close(made);
}

// Whether `path` still names the open `file`. The previous holder of the lock may have renamed or
// removed the file after this process opened it.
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
  for (const int64_t began = Milliseconds(); Milliseconds() - began < kTimeoutMilliseconds;) {
    int lock = CreateNew(LockPath(), /*is_folder=*/false);
    if (lock < 0 && errno == EEXIST) {
      lock = open(LockPath().c_str(), O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
      // The lock's holder has just finished, and has removed the lock file.
      if (lock < 0 && errno == ENOENT) continue;
    }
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
    draft_ = CreateNew(DraftPath(number), /*is_folder=*/false);
    if (draft_ < 0 && errno != EEXIST) Fail(path_);
    if (draft_ >= 0) draft_path_ = DraftPath(number);
  }
  const int draft = static_cast<int>(draft_);
  if (struct stat old = {}; stat(path_.c_str(), &old) == 0) {
    // A rename ignores the file's own permissions, so check them here.
    if (access(path_.c_str(), W_OK) != 0 || fchmod(draft, old.st_mode & 07777) != 0) Fail(path_);
    // Only root can keep another user as the owner. Any other editor becomes the file's owner.
    [[maybe_unused]] const int kept = fchown(draft, old.st_uid, old.st_gid);
  } else if (readers_ == Readers::kEveryone && fchmod(draft, 0644) != 0) {
    Fail(path_);
  }
  // A write beyond `ulimit -f` must return an error. The signal would leave the draft behind.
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
