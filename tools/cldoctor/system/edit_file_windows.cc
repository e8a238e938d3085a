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

// Windows says "access denied" also for a file that another program has open or is removing. So
// that error gets a short while to pass.
template <typename Attempt>
bool KeepTrying(int64_t patience, Attempt attempt) {
  constexpr int64_t kPatienceIfDenied = 2000;
  for (const int64_t began = Milliseconds(); !attempt(); Sleep(5)) {
    const DWORD error = GetLastError();
    const int64_t waited = Milliseconds() - began;
    const bool may_pass = (error == ERROR_SHARING_VIOLATION && waited < patience) ||
                          (error == ERROR_ACCESS_DENIED && waited < kPatienceIfDenied);
    SetLastError(error);
    if (!may_pass) return false;
  }
  return true;
}

}  // namespace

FileEdit::FileEdit(const std::string& path, Readers readers)
    : path_(FollowLinks(path)), draft_path_(path_ + ".new"), readers_(readers) {
  MakeFolders(FolderOf(path_));
  const os::Wide name = os::FullPath(draft_path_);
  // Nobody else can open it for writing, and it can be renamed while we hold it.
  const auto open = [&] {
    HANDLE draft = CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                               nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    draft_ = reinterpret_cast<intptr_t>(draft);
    return draft != INVALID_HANDLE_VALUE;
  };
  if (!KeepTrying(kPatienceMilliseconds, open)) Fail(path_);
}

FileEdit::~FileEdit() {
  if (!replaced_) DeleteFileW(os::FullPath(draft_path_).c_str());
  CloseHandle(reinterpret_cast<HANDLE>(draft_));
}

void FileEdit::Replace(std::string_view content) {
  auto* draft = reinterpret_cast<HANDLE>(draft_);
  DWORD written = 0;
  if (!WriteFile(draft, content.data(), static_cast<DWORD>(content.size()), &written, nullptr) ||
      !SetEndOfFile(draft) || !FlushFileBuffers(draft)) {
    Fail(path_);
  }
  const os::Wide from = os::FullPath(draft_path_);
  const os::Wide to = os::FullPath(path_);
  const auto move = [&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
  };
  if (!KeepTrying(kPatienceMilliseconds, move)) Fail(path_);
  replaced_ = true;
}

}  // namespace switchyard::doctor
