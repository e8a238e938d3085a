// Edits a file safely on Windows. The lock is a lock file that only one process can open for
// writing, and operations are retried while another program has the file open.

#include "loader/os/windows/wide.h"
#include "tools/cldoctor/system/edit_file.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void Fail(const std::string& path) {
  const Text words = os::DescribeError(GetLastError());
  throw EditFailure(fmt::format("cannot write {}: {}", path, words.view()));
}

std::string FollowLinks(const std::string& path) {
  const os::Wide full = os::FullPath(path);
  const DWORD attributes = GetFileAttributesW(full.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
    return path;
  HANDLE file = CreateFileW(full.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) Fail(path);
  const Text target = os::ReadGrowing(
      [=](wchar_t* units, DWORD size) { return GetFinalPathNameByHandleW(file, units, size, 0); });
  CloseHandle(file);
  return target.empty() ? path : ToString(target);
}

void MakeFolders(const std::string& folder) {
  if (IsBareName(folder) || Exists(folder)) return;
  MakeFolders(FolderOf(folder));
  if (!CreateDirectoryW(os::FullPath(folder).c_str(), nullptr) &&
      GetLastError() != ERROR_ALREADY_EXISTS) {
    Fail(folder);
  }
}

// Opens a file so that no other process can write to it. It can still be renamed or removed.
bool OpenAsOnlyWriter(const std::string& path, DWORD disposition, intptr_t& handle) {
  const os::Wide name = os::FullPath(path);
  HANDLE file = CreateFileW(name.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES,
                            FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, disposition,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  handle = reinterpret_cast<intptr_t>(file);
  return file != INVALID_HANDLE_VALUE;
}

// Retries `attempt` after a sharing violation, for up to `timeout` milliseconds. Windows also
// reports "access denied" for a file that another program has open or is removing, so that error is
// retried too, for a shorter time.
template <typename Attempt>
bool RetryUntilTimeout(int64_t timeout, Attempt attempt) {
  constexpr int64_t kTimeoutIfDenied = 2000;
  for (const int64_t began = Milliseconds(); !attempt(); Sleep(5)) {
    const DWORD error = GetLastError();
    const int64_t waited = Milliseconds() - began;
    const bool should_retry = (error == ERROR_SHARING_VIOLATION && waited < timeout) ||
                              (error == ERROR_ACCESS_DENIED && waited < kTimeoutIfDenied);
    SetLastError(error);
    if (!should_retry) return false;
  }
  return true;
}

}  // namespace

FileEdit::FileEdit(const std::string& path, Readers readers)
    : path_(FollowLinks(path)), readers_(readers) {
  MakeFolders(FolderOf(path_));
  const auto lock = [&] { return OpenAsOnlyWriter(LockPath(), OPEN_ALWAYS, lock_); };
  if (!RetryUntilTimeout(kTimeoutMilliseconds, lock)) Fail(path_);
}

FileEdit::~FileEdit() {
  if (!draft_path_.empty()) DeleteFileW(os::FullPath(draft_path_).c_str());
  if (draft_ != -1) CloseHandle(reinterpret_cast<HANDLE>(draft_));
  auto* lock = reinterpret_cast<HANDLE>(lock_);
  if (LARGE_INTEGER size = {}; GetFileSizeEx(lock, &size) && size.QuadPart == 0)
    DeleteFileW(os::FullPath(LockPath()).c_str());
  CloseHandle(lock);
}

void FileEdit::Replace(std::string_view content) {
  int number = 0;
  while (Exists(DraftPath(number))) ++number;
  const auto create = [&] { return OpenAsOnlyWriter(DraftPath(number), CREATE_NEW, draft_); };
  if (!RetryUntilTimeout(kTimeoutMilliseconds, create)) Fail(path_);
  draft_path_ = DraftPath(number);
  auto* draft = reinterpret_cast<HANDLE>(draft_);
  DWORD written = 0;
  if (!WriteFile(draft, content.data(), static_cast<DWORD>(content.size()), &written, nullptr) ||
      !FlushFileBuffers(draft)) {
    Fail(path_);
  }
  const os::Wide from = os::FullPath(draft_path_);
  const os::Wide to = os::FullPath(path_);
  const auto move = [&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
  };
  if (!RetryUntilTimeout(kTimeoutMilliseconds, move)) Fail(path_);
  draft_path_.clear();
}

}  // namespace switchyard::doctor
