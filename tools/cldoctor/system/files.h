// Files and variables, through the loader's own layer, which knows both systems.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_FILES_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_FILES_H_

#include <cstdio>
#include <functional>
#include <optional>

#include "loader/os/files.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

std::string NameOfFile(std::string_view path);
std::string FolderOf(std::string_view path);
std::string JoinPath(std::string_view folder, std::string_view name);
bool IsBareName(std::string_view path);

// As a variable such as PATH has them.
std::string JoinList(const Strings& items);

// Sorted. Empty if the folder cannot be read.
Strings NamesIn(const std::string& folder);

// The paths that exist, for a pattern in which * stands for any part of one name.
Strings Glob(const std::string& pattern);

// The first 64 KiB. Empty if the file cannot be read.
std::string ReadStart(const std::string& path);

// Calls `visit` with each line of a file of any size. A line of over 64 KiB comes in pieces.
void ForEachLine(std::FILE* file, const std::function<void(std::string_view)>& visit);

std::optional<std::string> VariableIfSet(const std::string& name);
std::string VariableOrEmpty(const std::string& name);

// A new value for a variable. With none, the variable is unset.
struct VariableChange {
  std::string name;
  std::optional<std::string> value;
};

using VariableChanges = std::vector<VariableChange>;

// Changes our own variables, and so those of the children that we start, while it lives.
class ScopedVariables {
 public:
  explicit ScopedVariables(const VariableChanges& changes);
  ScopedVariables(const ScopedVariables&) = delete;
  ScopedVariables& operator=(const ScopedVariables&) = delete;
  ~ScopedVariables();

 private:
  VariableChanges undo_;
};

// The other files of our own installation: in an archive, in a package, or built by Bazel.
// Each throws OwnFailure if its file is missing.
std::string FindOwnProbe();
std::string FindOwnLoader();
// `package` is the layer's folder in tools/.
std::string FindOwnLayer(std::string_view file, std::string_view package);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_FILES_H_
