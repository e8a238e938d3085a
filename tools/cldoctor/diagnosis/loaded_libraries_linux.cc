// Finds out which libraries a process loaded by parsing the log of glibc's dynamic linker. With
// LD_DEBUG set, the linker logs each library that it looks for, where it looks, and why. This works
// with any OpenCL loader, and needs no help from the program. See ld.so(8).

#include <map>

#include "tools/cldoctor/diagnosis/loaded_libraries.h"

namespace switchyard::doctor {
namespace {

// The text between the first `opening` and the next `closing`. An empty `closing` is the end.
std::string Between(std::string_view line, std::string_view opening, std::string_view closing) {
  const size_t start = line.find(opening);
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start + opening.size());
  return std::string(line.substr(0, closing.empty() ? line.size() : line.find(closing)));
}

// Python wheels rename the loader that they bundle, to a name such as libOpenCL-1a2b3c.so.1.0.0.
bool IsLoaderName(std::string_view path) {
  const std::string name = NameOfFile(path);
  return name.starts_with("libOpenCL.so") || name.starts_with("libOpenCL-");
}

// Parses the log of one process, line by line, into a LoaderUse.
class LinkerLogParser {
 public:
  LinkerLogParser(const std::vector<Entry>& drivers, LoaderUse& use)
      : drivers_(drivers), use_(use) {}

  void Read(std::string_view line) {
    if (line.starts_with("file=") && line.ends_with("generating link map")) {
      OnMapped();
    } else if (line.starts_with("file=") && line.ends_with("]")) {
      OnRequested(line);
    } else if (line.starts_with("search cache=")) {
      reason_ = "it is in the system's cache of libraries";
      obeys_search_path_ = true;
    } else if (line.starts_with("search path=")) {
      reason_ = ReasonFor(Between(line, "\t(", ""));
      obeys_search_path_ = !Between(line, "\t(", "").starts_with("RPATH");
    } else if (line.starts_with("trying file=")) {
      path_ = Between(line, "=", "");
    } else if (line.starts_with("opening file=") && opening_) {
      NoteIfMissing();
      // A library that is loaded already is named by the path that it first had.
      if (RealPath(use_.opened.back().path) == RealPath(Between(line, "=", " ["))) OnOpened();
    } else if (line.ends_with("(fatal)") || line.ends_with("(continued)")) {
      OnError(line);
    }
  }

  void End() { NoteIfMissing(); }

 private:
  static std::string ReasonFor(std::string origin) {
    if (origin.ends_with(')')) origin.pop_back();
    const std::string holder = Between(origin, " from file ", "");
    if (!holder.empty())
      return fmt::format("the {} of {} leads to it", Between(origin, "", " "), holder);
    return origin == "LD_LIBRARY_PATH" ? "it is in a folder of LD_LIBRARY_PATH"
                                       : "it is in one of the system's folders";
  }

  void OnRequested(std::string_view line) {
    NoteIfMissing();
    name_ = Between(line, "=", " [");
    path_ = name_;
    searching_ = true;
    const std::string opener = Between(line, "dynamically loaded by ", " [");
    reason_ = fmt::format("{} names it by its path",
                          opener.empty() ? "LD_PRELOAD or the program" : opener);
    is_at_run_time_ = !opener.empty();
    obeys_search_path_ = false;
    if (IsLoaderName(name_)) use_.loader_was_wanted = true;
    if (opener.empty()) return;
    // If a process has several loaders, the loader in use is the one that opens drivers.
    if (use_.opened.empty() && requests_.contains(opener)) TakeAsLoader(opener);
    const auto is_this = [&](const Entry& driver) { return driver.library == name_; };
    if (use_.loader.path.empty() && !IsLoaderName(name_) &&
        std::ranges::any_of(drivers_, is_this)) {
      loader_as_linked_ = use_.loader.path = opener;
      use_.loader_is_built_in = true;
      use_.reason = "it opens drivers itself";
    }
    // A file with a built-in loader also opens unrelated libraries, so count only known drivers.
    if (opener != loader_as_linked_ ||
        (use_.loader_is_built_in && std::ranges::none_of(drivers_, is_this)))
      return;
    use_.opened.push_back({.name = name_});
    opening_ = true;
  }

  void OnMapped() {
    searching_ = false;
    reasons_[path_] = reason_;
    if (opening_ && use_.opened.back().name == name_) use_.opened.back().path = path_;
    if (!IsLoaderName(name_)) return;
    requests_[path_] = {name_, path_, is_at_run_time_, obeys_search_path_};
    if (use_.opened.empty()) TakeAsLoader(path_);
  }

  void TakeAsLoader(const std::string& path) {
    loader_as_linked_ = path;
    use_.loader.path = RealPath(path);
    use_.request = requests_[path];
    use_.reason = reasons_[path];
  }

  void OnOpened() {
    use_.opened.back().loaded = true;
    use_.opened.back().error.clear();
    opening_ = false;
  }

  // A search that ends with no link map has failed, or has found a file that is loaded already.
  void NoteIfMissing() {
    if (!std::exchange(searching_, false) || !opening_) return;
    OpenedLibrary& library = use_.opened.back();
    if (Exists(path_)) {
      if (library.name == name_) library.path = path_;
    } else if (library.error.empty()) {
      library.error =
          library.name == name_ ? "not found" : "it needs " + name_ + ", which is not found";
    }
  }

  // Handles a line of the form "PATH: error: KIND: MESSAGE (fatal)". The log also has such a line
  // when a loader calls dlsym for a function that a driver lacks.
  void OnError(std::string_view line) {
    if (!opening_ || !use_.opened.back().error.empty()) return;
    OpenedLibrary& library = use_.opened.back();
    library.error = line.substr(0, line.rfind(" ("));
    if (Between(line, ": error: ", ":") != "version lookup error") return;
    library.old_library = Between(line, "", ": error: ");
    library.old_library_reason = reasons_[library.old_library];
    library.error =
        library.old_library + ": " + Between(library.error, "version lookup error: ", "");
  }

  const std::vector<Entry>& drivers_;
  LoaderUse& use_;
  std::string loader_as_linked_;
  std::map<std::string, std::string> reasons_;     // Why each library was chosen, by path.
  std::map<std::string, LoaderRequest> requests_;  // How each loader was requested, by path.

  // The search that is under way, or else the last one.
  std::string name_;
  std::string path_;
  std::string reason_;
  bool is_at_run_time_ = false;
  bool obeys_search_path_ = false;
  bool searching_ = false;

  bool opening_ = false;  // The last of use_.opened has not finished loading.
};

constexpr char kLogName[] = "process";

// Each process writes its own log file, so a program that a script starts is seen too.
Strings LogsIn(const ScratchFolder& folder) {
  Strings paths;
  for (const std::string& name : NamesIn(folder.path())) {
    if (name.starts_with(kLogName)) paths.push_back(JoinPath(folder.path(), name));
  }
  return paths;
}

void ForEachMessage(const std::string& log, const std::function<void(std::string_view)>& visit) {
  std::FILE* file = std::fopen(log.c_str(), "re");
  if (file == nullptr) return;
  ForEachLine(file, [&](std::string_view line) {
    // Each line starts with the number of the process, and a tab.
    TakeUntil(line, '\t');
    visit(Trim(line));
  });
  std::fclose(file);
}

}  // namespace

VariableChanges VariablesToLogLibraries(const ScratchFolder& folder) {
  return {{"LD_DEBUG", "libs,files"}, {"LD_DEBUG_OUTPUT", JoinPath(folder.path(), kLogName)}};
}

std::vector<LoaderUse> FindLoaderUses(const ScratchFolder& folder, const std::string& /*program*/,
                                      const std::vector<Entry>& drivers,
                                      const LoaderIdentity& /*system_loader*/) {
  std::vector<LoaderUse> uses;
  for (const std::string& log : LogsIn(folder)) {
    LinkerLogParser parser(drivers,
                           uses.emplace_back(LoaderUse{.evidence = LoaderUse::Evidence::kSeen}));
    ForEachMessage(log, [&](std::string_view line) { parser.Read(line); });
    parser.End();
  }
  return uses;
}

Strings FindMissingLibraries(const ScratchFolder& folder) {
  Strings missing;
  Strings found;
  for (const std::string& log : LogsIn(folder)) {
    std::string name;
    std::string last_tried;
    const auto end_search = [&] {
      if (name.empty()) return;
      const bool exists = !IsBareName(last_tried) && Exists(last_tried);
      AddOnce(exists ? found : missing, exists ? NameOfFile(name) : name);
    };
    ForEachMessage(log, [&](std::string_view line) {
      if (line.starts_with("trying file=")) last_tried = Between(line, "=", "");
      if (!line.starts_with("file=") || !line.ends_with("]")) return;
      end_search();
      last_tried = name = Between(line, "=", " [");
    });
    end_search();
  }
  // A driver may try several folders for one library.
  std::erase_if(missing,
                [&](const std::string& name) { return Contains(found, NameOfFile(name)); });
  return missing;
}

}  // namespace switchyard::doctor
