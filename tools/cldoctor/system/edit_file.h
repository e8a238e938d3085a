// Changing a file that people care about, and that programs may be reading.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_EDIT_FILE_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_EDIT_FILE_H_

#include <cstdint>

#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// The file is as it was.
class EditFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For a file or folder that has to be made. One that exists keeps its owner and mode. One that
// root makes belongs to the owner of the folder that it is in.
enum class Readers : bool { kAsUsual, kEveryone };

// Holds a file against other editors, who wait their turn. The new text goes into a draft, which
// then takes the file's place in one step. A link is followed, and stays.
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
