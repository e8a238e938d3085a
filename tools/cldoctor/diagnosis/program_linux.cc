// With LD_DEBUG set, glibc's dynamic linker writes down each library that it looks for, where it
// looks, and why. That needs nothing of the program or of its loader. See ld.so(8).

#include <csignal>
#include <map>

#include "tools/cldoctor/diagnosis/program.h"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

// The text between the first `opening` and the next `closing`. An empty `closing` is the end.
std::string Between(std::string_view line, std::string_view opening, std::string_view closing) {
  const size_t start = line.find(opening);
  if (start == std::string_view::npos) return {};
  line.remove_prefix(start + opening.size());
  return std::string(line.substr(0, closing.empty() ? line.size() : line.find(closing)));
}

// Python wheels rename theirs, as libOpenCL-1a2b3c.so.1.0.0.
bool IsLoaderName(std::string_view path) {
  const std::string name = NameOfFile(path);
  return name.starts_with("libOpenCL.so") || name.starts_with("libOpenCL-");
}

// Reads the record of one process.
class LinkerRecord {
 public:
  LinkerRecord(const std::vector<Entry>& drivers, ProgramRun& run) : drivers_(drivers), run_(run) {}

  // Each line starts with the number of the process, and a tab.
  void Read(std::string_view line) {
    TakeUntil(line, '\t');
    line = Trim(line);
    if (line.starts_with("file=") && line.ends_with("generating link map")) {
      Mapped();
    } else if (line.starts_with("file=") && line.ends_with("]")) {
      Wanted(line);
    } else if (line.starts_with("search cache=")) {
      reason_ = "it is in the system's cache of libraries";
    } else if (line.starts_with("search path=")) {
      reason_ = ReasonFor(Between(line, "\t(", ""));
    } else if (line.starts_with("trying file=")) {
      path_ = Between(line, "=", "");
    } else if (line.starts_with("opening file=") && opening_) {
      NoteIfMissing();
      // A library that is loaded already is named by the path that it first had.
      if (RealPath(run_.opened.back().path) == RealPath(Between(line, "=", " ["))) Opened();
    } else if (line.ends_with("(fatal)") || line.ends_with("(continued)")) {
      Failed(line);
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

  void Wanted(std::string_view line) {
    NoteIfMissing();
    name_ = Between(line, "=", " [");
    path_ = name_;
    searching_ = true;
    const std::string opener = Between(line, "dynamically loaded by ", " [");
    reason_ = fmt::format("{} names it by its path",
                          opener.empty() ? "LD_PRELOAD or the program" : opener);
    if (IsLoaderName(name_)) run_.loader_was_wanted = true;
    if (opener.empty()) return;
    const auto is_this = [&](const Entry& driver) { return driver.library == name_; };
    if (run_.loader.path.empty() && !IsLoaderName(name_) &&
        std::ranges::any_of(drivers_, is_this)) {
      loader_as_linked_ = run_.loader.path = opener;
      run_.loader_is_built_in = true;
      run_.reason = "it opens drivers itself";
    }
    // A file with a loader built in opens other libraries too.
    if (opener != loader_as_linked_ ||
        (run_.loader_is_built_in && std::ranges::none_of(drivers_, is_this)))
      return;
    run_.opened.push_back({.name = name_});
    opening_ = true;
  }

  void Mapped() {
    searching_ = false;
    reasons_[path_] = reason_;
    if (opening_ && run_.opened.back().name == name_) run_.opened.back().path = path_;
    if (!IsLoaderName(name_) || !run_.loader.path.empty()) return;
    loader_as_linked_ = path_;
    run_.loader.path = RealPath(path_);
    run_.reason = reason_;
  }

  void Opened() {
    run_.opened.back().loaded = true;
    run_.opened.back().error.clear();
    opening_ = false;
  }

  // A search that ends with no link map has failed, or has found a file that is loaded already.
  void NoteIfMissing() {
    if (!std::exchange(searching_, false) || !opening_) return;
    OpenedLibrary& library = run_.opened.back();
    if (Exists(path_)) {
      if (library.name == name_) library.path = path_;
    } else if (library.error.empty()) {
      library.error =
          library.name == name_ ? "not found" : "it needs " + name_ + ", which is not found";
    }
  }

  // "PATH: error: KIND: MESSAGE (fatal)". A loader's own dlsym for what a driver lacks shows too.
  void Failed(std::string_view line) {
    if (!opening_ || !run_.opened.back().error.empty()) return;
    OpenedLibrary& library = run_.opened.back();
    library.error = line.substr(0, line.rfind(" ("));
    if (Between(line, ": error: ", ":") != "version lookup error") return;
    library.old_library = Between(line, "", ": error: ");
    library.old_library_reason = reasons_[library.old_library];
    library.error =
        library.old_library + ": " + Between(library.error, "version lookup error: ", "");
  }

  const std::vector<Entry>& drivers_;
  ProgramRun& run_;
  std::string loader_as_linked_;
  std::map<std::string, std::string> reasons_;  // For each library's path.

  // The search that is under way, or else the last one.
  std::string name_;
  std::string path_;
  std::string reason_;
  bool searching_ = false;

  bool opening_ = false;  // The last of run_.opened has not finished loading.
};

// Whether `candidate` tells more about OpenCL than `best`.
bool TellsMore(const ProgramRun& candidate, const ProgramRun& best) {
  const auto weight = [](const ProgramRun& run) {
    return int{run.loader_was_wanted} + int{!run.loader.path.empty()} +
           2 * int{!run.opened.empty()};
  };
  return best.sight == ProgramRun::Sight::kNone || weight(candidate) > weight(best);
}

ProgramRun RunUnderLinkersLog(const Strings& command, const std::vector<Entry>& drivers) {
  const ScratchFolder folder;
  ProgramRun best = {.name = command[0]};
  {
    const ScopedVariables scope(
        {{"LD_DEBUG", "libs,files"}, {"LD_DEBUG_OUTPUT", JoinPath(folder.path(), "process")}});
    best.ending = RunInForeground(command, ProgramOutput::kToStandardError);
  }
  // Each process has a file, so a program that a script starts is seen too.
  for (const std::string& name : NamesIn(folder.path())) {
    std::FILE* file = std::fopen(JoinPath(folder.path(), name).c_str(), "re");
    if (file == nullptr) continue;
    ProgramRun run = {.name = best.name, .ending = best.ending, .sight = ProgramRun::Sight::kSeen};
    LinkerRecord record(drivers, run);
    ForEachLine(file, [&](std::string_view line) { record.Read(line); });
    record.End();
    std::fclose(file);
    if (TellsMore(run, best)) best = std::move(run);
  }
  return best;
}

}  // namespace

ProgramRun RunProgram(const Strings& command, const std::vector<Entry>& drivers,
                      const LoaderIdentity& /*system_loader*/) {
  ProgramRun run = RunUnderLinkersLog(command, drivers);
  // Whoever asked us to end wants no report.
  if (run.ending.signal_passed_on != 0) std::raise(run.ending.signal_passed_on);
  return run;
}

}  // namespace switchyard::doctor
