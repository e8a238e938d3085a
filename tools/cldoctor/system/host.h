// Answers cldoctor's questions about this machine and this user, such as which files exist and who
// may use them. Also provides temporary folders.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_

#include <cstdint>
#include <optional>

#include "loader/os/files.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// Throws OwnFailure if cldoctor cannot test drivers reliably, because its stdout is closed or it
// may open too few files.
void CheckOwnProcess();

int64_t Milliseconds();

// Returns the system's error message for the last system call that failed.
std::string LastError();

// Wine has a loader of its own, and uses it even for a program that brings another.
bool IsUnderWine();

// Follows links. It does not open the file, because opening a device file can start the device.
bool Exists(const std::string& path);

// Returns the resolved, absolute path, or `path` itself if the file does not exist.
std::string RealPath(const std::string& path);

// The file that this command would run. Empty if there is none.
std::string FindProgram(const std::string& command);

// Creates a symbolic link. Returns false on failure.
bool MakeLink(const std::string& target, const std::string& link);

// Whether this user can write `path`, or create it with its folders.
bool CanWrite(const std::string& path);

bool IsOwnedByUser(const std::string& path);
bool IsRoot();

// Returns the name of the user who owns `path`. If `path` does not exist, returns the owner of the
// nearest existing folder above it.
std::string OwnerOf(const std::string& path);

// Drivers write caches to the home folder. If this process runs as root and its variables name
// another user's folders, the returned changes make drivers use root's folders instead. The other
// user's settings are still read.
VariableChanges KeepRootOutOfUsersFolders();

// The folder or file that keeps this user from reading `path`. Empty if there is none.
std::string UnreadablePartOf(const std::string& path);

// A device's file that this user may not open for reading and writing.
struct DeniedNode {
  std::string group;            // Its name, or else its number.
  bool group_has_name = false;  // False in a container that does not know the host's groups.
  bool group_may_open = false;
  // The group database lists the user as a member. That takes effect only at the next login.
  bool user_has_joined = false;
  std::string user;
};

// Returns nothing if the user may open `path`, or if `path` is missing or is a folder.
std::optional<DeniedNode> CheckNode(const std::string& path);

// A private temporary folder. The destructor removes the folder and the files in it.
class ScratchFolder {
 public:
  // Unless TMPDIR is set, a large folder avoids /tmp, which may be in memory.
  enum class Size : bool { kSmall, kLarge };
  explicit ScratchFolder(Size size = Size::kSmall);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Returns the folders in which the system looks for libraries after the search path, in order. With
// glibc, the dynamic linker knows of a library in these folders only once ldconfig has run.
Strings SystemLibraryFolders();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_
