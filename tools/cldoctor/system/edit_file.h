// Replaces the content of a file, such as a settings file, safely: other programs may be reading or
// editing the file at the same time.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_EDIT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_EDIT_FILE_H_

#include <cstdint>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// Thrown when an edit fails. The file is then unchanged.
class EditFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Who may read a file or folder that the edit has to create. An existing file or folder keeps its
// owner and mode. If root creates a file or folder, it gets the owner of its parent folder.
enum class Readers : bool { kAsUsual, kEveryone };

// Locks a file, so that other editors wait. Replace writes the new content to a temporary file, the
// draft, and then renames the draft over the file in one step. If the path is a symbolic link, the
// link is kept and its target is edited.
//
// No other file loses its content, whatever its name: the draft gets a name that is not in use, and
// the lock file is never written, and is removed only if it is empty.
class FileEdit {
 public:
  FileEdit(const std::string& path, Readers readers);
  FileEdit(const FileEdit&) = delete;
  FileEdit& operator=(const FileEdit&) = delete;
  ~FileEdit();

  void Replace(std::string_view content);

 private:
  static constexpr int kTimeoutMilliseconds = 30'000;

  std::string LockPath() const { return path_ + ".cldoctor-lock"; }
  std::string DraftPath(int number) const { return fmt::format("{}.cldoctor-{}", path_, number); }

  std::string path_;
  std::string draft_path_;  // Empty unless this object has made a draft that is still there.
  [[maybe_unused]] Readers readers_;  // On Windows a new file has its folder's access list.
  intptr_t lock_ = -1;
  intptr_t draft_ = -1;
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_EDIT_FILE_H_
