// Gives cldoctor access to paths, files and environment variables, with standard strings. The
// functions use the loader's OS code (loader/os), so they work on both Linux and Windows.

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

// Joins the items with the system's list separator, as in PATH.
std::string JoinList(const Strings& items);

// Returns the names in a folder, sorted. Empty if the folder cannot be read.
Strings NamesIn(const std::string& folder);

// Returns the existing paths that match a pattern, in which * stands for any part of one name.
Strings Glob(const std::string& pattern);

// Returns the first 64 KiB of a file. Empty if the file cannot be read.
std::string ReadStart(const std::string& path);

// Calls `visit` with each line of a file of any size. A line of over 64 KiB comes in pieces.
void ForEachLine(std::FILE* file, const std::function<void(std::string_view)>& visit);

std::optional<std::string> VariableIfSet(const std::string& name);
std::string VariableOrEmpty(const std::string& name);

// A new value for a variable. If there is no value, the variable is unset.
struct VariableChange {
  std::string name;
  std::optional<std::string> value;
};

using VariableChanges = std::vector<VariableChange>;

// Changes cldoctor's environment variables for the lifetime of the object. Processes that cldoctor
// starts meanwhile inherit the changes.
class ScopedVariables {
 public:
  explicit ScopedVariables(const VariableChanges& changes);
  ScopedVariables(const ScopedVariables&) = delete;
  ScopedVariables& operator=(const ScopedVariables&) = delete;
  ~ScopedVariables();

 private:
  VariableChanges undo_;
};

// These find the other files of cldoctor's installation, which may be an unpacked archive, a
// package or a Bazel build. Each throws OwnFailure if its file is missing.
std::string FindOwnProbe();
std::string FindOwnLoader();
// `package` is the layer's folder in tools/.
std::string FindOwnLayer(std::string_view file, std::string_view package);

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_SYSTEM_FILES_H_
