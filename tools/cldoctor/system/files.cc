// Wraps the loader's functions for files and variables in standard strings, expands patterns in
// paths, and finds the other files of cldoctor's installation.

#include "tools/cldoctor/system/files.h"

#include "loader/base/compiler.h"
#include "loader/base/limits.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

// Unlike the loader's filters, this match is case-sensitive, and a comma is an ordinary character.
bool MatchesName(std::string_view pattern, std::string_view name) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  for (size_t skipped = star; skipped <= name.size(); ++skipped) {
    if (MatchesName(pattern.substr(star + 1), name.substr(skipped))) return true;
  }
  return false;
}

void Apply(const VariableChange& change) {
  if (change.value) {
    os::SetVariable(change.name.c_str(), *change.value);
  } else {
    os::UnsetVariable(change.name.c_str());
  }
}

// Debian's folder for this processor's libraries, relative to the folder for programs.
#if defined(SWITCHYARD_ARM64)
constexpr char kDebianLibraries[] = "../lib/aarch64-linux-gnu";
#elif defined(SWITCHYARD_X86_32)
constexpr char kDebianLibraries[] = "../lib/i386-linux-gnu";
#else
constexpr char kDebianLibraries[] = "../lib/x86_64-linux-gnu";
#endif

// Looks beside this program, and then in `folders`, which are relative to this program's folder.
std::string FindOwnFile(std::string_view name, const Strings& folders) {
  const Text own_path = os::OwnPath();
  if (own_path.empty()) throw OwnFailure("cannot find its own file. Is /proc mounted?");
  const std::string own_folder = FolderOf(own_path);
  if (Exists(JoinPath(own_folder, name))) return JoinPath(own_folder, name);
  for (const std::string& steps : folders) {
    std::string folder = own_folder;
    for (const std::string& step : Split(steps, '/')) {
      folder = step == ".." ? FolderOf(folder) : JoinPath(folder, step);
    }
    if (Exists(JoinPath(folder, name))) return JoinPath(folder, name);
  }
  throw OwnFailure(fmt::format("{} is missing. It belongs to the same installation as {}.", name,
                               own_path.view()));
}

}  // namespace

std::string NameOfFile(std::string_view path) { return std::string(os::FileNameOf(path)); }

std::string FolderOf(std::string_view path) { return std::string(os::FolderOf(path)); }

std::string JoinPath(std::string_view folder, std::string_view name) {
  return ToString(os::JoinPath(folder, name));
}

bool IsBareName(std::string_view path) { return os::FileNameOf(path) == path; }

std::string JoinList(const Strings& items) { return Join(items, {&os::kListSeparator, 1}); }

Strings NamesIn(const std::string& folder) {
  Strings names;
  const auto add = [](std::string_view name, void* list) {
    if (name != "." && name != "..") static_cast<Strings*>(list)->emplace_back(name);
  };
  os::ListFolder(folder.c_str(), add, &names);
  std::sort(names.begin(), names.end());
  return names;
}

Strings Glob(const std::string& pattern) {
  if (pattern.find('*') == std::string::npos) return Exists(pattern) ? Strings{pattern} : Strings{};
  const std::string last = NameOfFile(pattern);
  Strings paths;
  for (const std::string& folder : Glob(FolderOf(pattern))) {
    for (const std::string& name : NamesIn(folder)) {
      if (MatchesName(last, name)) paths.push_back(JoinPath(folder, name));
    }
  }
  return paths;
}

std::string ReadStart(const std::string& path) {
  Text content;
  os::ReadFile(path.c_str(), kMaxManifestBytes, content);
  return ToString(content);
}

void ForEachLine(std::FILE* file, const std::function<void(std::string_view)>& visit) {
  std::vector<char> line(size_t{64} * 1024);
  while (std::fgets(line.data(), static_cast<int>(line.size()), file) != nullptr)
    visit(line.data());
}

std::optional<std::string> VariableIfSet(const std::string& name) {
  Text value;
  if (!os::ReadVariable(name.c_str(), value)) return std::nullopt;
  return ToString(value);
}

std::string VariableOrEmpty(const std::string& name) { return VariableIfSet(name).value_or(""); }

ScopedVariables::ScopedVariables(const VariableChanges& changes) {
  for (const VariableChange& change : changes) {
    undo_.insert(undo_.begin(), {change.name, VariableIfSet(change.name)});
    Apply(change);
  }
}

ScopedVariables::~ScopedVariables() {
  for (const VariableChange& change : undo_) Apply(change);
}

std::string FindOwnProbe() {
  return FindOwnFile(kConventions.probe_file, {"../libexec/switchyard", "probe"});
}

std::string FindOwnLoader() {
  return FindOwnFile(kConventions.loader_file, {"../lib", kDebianLibraries, "../../loader/api"});
}

std::string FindOwnLayer(std::string_view file, std::string_view package) {
  return FindOwnFile(file, {"../lib", fmt::format("{}/switchyard", kDebianLibraries),
                            fmt::format("../{}", package)});
}

}  // namespace switchyard::doctor
