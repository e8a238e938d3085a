// Facts about this machine and this user.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_

#include <cstdint>
#include <optional>

#include "loader/os/files.h"
#include "tools/cldoctor/system/files.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// Throws OwnFailure if this process is in no state to judge a driver.
void CheckOwnHealth();

int64_t Milliseconds();

// The system's words for why its last call failed.
std::string LastError();

// Wine has a loader of its own, and uses it even for a program that brings another.
bool IsUnderWine();

// Follows links, and opens nothing: opening a device can start it.
bool Exists(const std::string& path);

// `path` itself if it does not exist.
std::string RealPath(const std::string& path);

// The file that this command would run. Empty if there is none.
std::string FindProgram(const std::string& command);

// A symbolic link. False if it cannot be made.
bool MakeLink(const std::string& target, const std::string& link);

// Whether this user can write `path`, or create it with its folders.
bool CanWrite(const std::string& path);

bool IsOwnedByUser(const std::string& path);
bool IsRoot();

// The name of the user who owns `path`, or else the nearest folder above it that exists.
std::string OwnerOf(const std::string& path);

// Drivers write caches to the home folder. If this process is root's and its variables name another
// user's folders, these changes give drivers root's own. The user's settings are still read.
VariableChanges KeepRootOutOfUsersFolders();

// The folder or file that keeps this user from reading `path`. Empty if there is none.
std::string DeniedPart(const std::string& path);

// A device's file that this user may not open for reading and writing.
struct DeniedNode {
  std::string group;            // Its name, or else its number.
  bool group_has_name = false;  // It has none in a container that knows only its own groups.
  bool group_may_open = false;
  bool user_has_joined = false;  // In the system's records, which a login reads only at its start.
  std::string user;
};

std::optional<DeniedNode> CheckNode(const std::string& path);

// A folder for this user alone, which goes with the files in it.
class ScratchFolder {
 public:
  // A large one avoids /tmp, which may be in memory.
  enum class Size : bool { kSmall, kLarge };
  explicit ScratchFolder(Size size = Size::kSmall);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Where the system looks for libraries after the search path, in order. With glibc it knows of a
// library in one of these only once ldconfig has run.
Strings SystemLibraryFolders();

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_HOST_H_
