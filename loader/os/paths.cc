#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard::os {

bool IsAbsolute(std::string_view path) {
  if (!kIsWindows) return StartsWith(path, "/");
  const std::string_view after_drive = Head(Tail(path, 1), 2);
  return after_drive == ":\\" || after_drive == ":/" || StartsWith(path, "\\\\") ||
         StartsWith(path, "//");
}

std::string_view FileNameOf(std::string_view path) {
  const size_t separator = kIsWindows ? path.find_last_of("/\\") : path.rfind('/');
  return separator == std::string_view::npos ? path : Tail(path, separator + 1);
}

std::string_view FolderOf(std::string_view path) {
  const size_t name_size = FileNameOf(path).size();
  return name_size == path.size() ? "." : Head(path, path.size() - name_size - 1);
}

Text JoinPath(std::string_view folder, std::string_view name) {
  Text path(folder);
  if (folder.empty() || !FileNameOf(Tail(folder, folder.size() - 1)).empty())
    path.Append(kIsWindows ? "\\" : "/");
  path.Append(name);
  return path;
}

}  // namespace switchyard::os
