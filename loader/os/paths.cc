// Implements the functions of files.h that only split, join or compare paths. They make no system
// calls, and so serve every system.

#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard::os {

bool IsSameFileName(std::string_view left, std::string_view right) {
  return kConventions.file_names_ignore_case ? EqualsIgnoringCase(left, right) : left == right;
}

std::string_view FileNameOf(std::string_view path) {
  const char* start = path.data() + path.size();
  while (start != path.data() && !IsFolderSeparator(start[-1])) --start;
  return Tail(path, static_cast<size_t>(start - path.data()));
}

std::string_view FolderOf(std::string_view path) {
  const size_t name_size = FileNameOf(path).size();
  return name_size == path.size() ? "." : Head(path, path.size() - name_size - 1);
}

Text JoinPath(std::string_view folder, std::string_view name) {
  Text path(folder);
  if (folder.empty() || !FileNameOf(folder).empty()) path.Append(kFolderSeparator);
  path.Append(name);
  return path;
}

}  // namespace switchyard::os
