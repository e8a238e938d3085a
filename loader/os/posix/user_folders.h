// Finds paths in the user's folders, as the XDG Base Directory specification defines them.

#ifndef SWITCHYARD_LOADER_OS_POSIX_USER_FOLDERS_H_
#define SWITCHYARD_LOADER_OS_POSIX_USER_FOLDERS_H_

#include <cstdlib>
#include <string_view>

#include "loader/os/files.h"

namespace switchyard::os {

// Returns the path of `name` in the XDG folder that `variable` names, or else in the folder
// `under_home` inside $HOME. The result is empty if there is neither. The XDG specification says to
// ignore a relative path.
inline Text InUserFolder(const char* variable, const char* under_home, std::string_view name) {
  const char* folder = std::getenv(variable);
  if (folder != nullptr && IsAbsolute(folder)) return JoinPath(folder, name);
  const char* home = under_home != nullptr ? std::getenv("HOME") : nullptr;
  if (home == nullptr || !IsAbsolute(home)) return {};
  Text path = JoinPath(home, under_home);
  path.AppendFormat("/{}", {name});
  return path;
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_USER_FOLDERS_H_
