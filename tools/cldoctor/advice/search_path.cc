// Gives advice for problems with the library search path: a library that is not on the path, a
// library that shadows the version a driver needs, and another loader that comes before Switchyard.

#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

bool IsSameFolder(const std::string& left, const std::string& right) {
  return RealPath(left) == RealPath(right);
}

// Returns the index of `wanted` in `folders`, or the size of `folders` if it is absent.
size_t IndexIn(const Strings& folders, const std::string& wanted) {
  const auto is_wanted = [&](const std::string& folder) { return IsSameFolder(folder, wanted); };
  return std::ranges::find_if(folders, is_wanted) - folders.begin();
}

bool IsIn(const Strings& folders, const std::string& wanted) {
  return IndexIn(folders, wanted) != folders.size();
}

Strings Without(Strings items, const std::string& item) {
  std::erase(items, item);
  return items;
}

std::optional<Command> SetList(const std::string& variable, const Strings& items) {
  return items.empty() ? UnsetVariables({variable}) : SetVariableTo(variable, JoinList(items));
}

// Returns the folders where installers put libraries and where the system does not look. The
// folders under /usr/lib are excluded: they hold other programs' plug-ins, whose names may match by
// chance.
Strings UsualFolders() {
  Strings folders;
  if (!kConventions.has_unix_folders) return folders;
  for (const char* pattern : {"/usr/local/lib*", "/usr/local/*/lib*", "/opt/*/lib*"}) {
    for (const std::string& path : Glob(pattern)) {
      if (Exists(path + "/")) folders.push_back(path);
    }
  }
  return folders;
}

// A library that the system finds before the version that a driver needs.
struct Shadow {
  std::string library;
  std::string hidden;  // The path of the version that works. Empty if that is not known.
};

// Finds the library in `folder` that shadows one of the driver's dependencies. `without_folder` is
// the test run in which the driver loaded, with `folder` removed from the search path.
Shadow FindShadow(const Entry& entry, const std::string& folder,
                  const Observation& without_folder) {
  for (const std::string& good : without_folder.libraries) {
    const std::string bad = JoinPath(folder, NameOfFile(good));
    const bool is_named = entry.result.cause != Cause::kOldDependency ||
                          NameOfFile(entry.result.subject) == NameOfFile(good);
    const bool is_loader = NameOfFile(good).starts_with("libOpenCL.so");
    if (is_named && !is_loader && Exists(bad) && RealPath(bad) != RealPath(good))
      return {bad, good};
  }
  return {entry.result.cause == Cause::kOldDependency ? entry.result.subject
                                                      : "A library in " + folder};
}

// Reports that `library` breaks `entry`. All entries that one library breaks share one problem.
void AddShadow(Advisor& advisor, const Entry& entry, const std::string& library,
               const char* variable, Problem problem) {
  problem.cause = "shadowed_library";
  problem.summary = fmt::format("{} comes first by {}, and breaks ", library, variable);
  for (Problem& other : advisor.problems) {
    if (!other.summary.starts_with(problem.summary)) continue;
    other.summary.insert(other.summary.size() - 1, ", " + entry.name);
    return;
  }
  problem.summary += entry.name + ".";
  problem.quote = {entry.result.detail};
  advisor.Add(std::move(problem));
}

bool AddPreloadedShadow(Advisor& advisor, const Entry& entry) {
  std::string list = VariableOrEmpty("LD_PRELOAD");
  std::ranges::replace(list, ' ', ':');
  const Strings preloaded = Split(list, ':');
  for (const std::string& library : preloaded) {
    const Strings others = Without(preloaded, library);
    if (!advisor.LoadsWith(entry, {{"LD_PRELOAD", JoinList(others)}})) continue;
    AddShadow(advisor, entry, library, "LD_PRELOAD",
              {.fix = "Stop preloading it:", .command = SetList("LD_PRELOAD", others)});
    return true;
  }
  return false;
}

// Returns whether programs would lose their loader, or a working driver, if `folder` were removed
// from the search path.
bool IsNeeded(const Diagnosis& diagnosis, const std::string& folder) {
  const auto holds = [&](const Entry& driver) {
    return IsBareName(driver.library) && driver.result.ok() &&
           Exists(JoinPath(folder, driver.library));
  };
  return Exists(JoinPath(folder, "libOpenCL.so.1")) ||
         std::ranges::any_of(diagnosis.drivers.entries, holds);
}

}  // namespace

Strings SearchPath() { return Split(VariableOrEmpty(kSearchPathVariable), os::kListSeparator); }

Strings SearchedFolders() {
  Strings folders = SearchPath();
  for (const std::string& folder : SystemLibraryFolders()) AddOnce(folders, folder);
  return folders;
}

Strings FindLibraryNear(const Entry& entry, const std::string& name) {
  Strings folders;
  if (!IsBareName(entry.library)) {
    const std::string own = FolderOf(entry.library);
    folders = {own, JoinPath(own, "lib"), FolderOf(own), JoinPath(FolderOf(own), "lib")};
  }
  if (entry.from_manifest) {
    // From PREFIX/etc/OpenCL/vendors to PREFIX/lib.
    const std::string vendors = FolderOf(entry.source);
    folders.push_back(vendors);
    folders.push_back(JoinPath(FolderOf(FolderOf(FolderOf(vendors))), "lib"));
  }
  if (const KnownDriver* known = Recognise(entry)) {
    for (const std::string& folder : known->FoldersHere()) folders.push_back(folder);
  }
  static const Strings usual = UsualFolders();
  folders.insert(folders.end(), usual.begin(), usual.end());
  for (const std::string& folder : SearchedFolders()) folders.push_back(folder);
  Strings paths;
  for (const std::string& folder : folders) {
    if (Exists(JoinPath(folder, name))) AddOnce(paths, JoinPath(RealPath(folder), name));
  }
  return paths;
}

void FixByAddingFolder(Advisor& advisor, const std::string& folder, Problem& problem) {
  if (kConventions.has_library_cache && IsIn(SystemLibraryFolders(), folder)) {
    problem.fix += " The system's cache of libraries is out of date:";
    problem.command = Run({"ldconfig"}, Needs::kRoot);
    return;
  }
  AddOnce(advisor.search_path, folder);
  problem.fix += " Add it:";
  problem.command = SetList(kSearchPathVariable, advisor.search_path);
}

bool AddShadowedLibrary(Advisor& advisor, const Entry& entry) {
  if (!kConventions.search_path_comes_first) return false;
  if (AddPreloadedShadow(advisor, entry)) return true;
  for (const std::string& folder : SearchPath()) {
    const Observation seen =
        advisor.TryWith(entry, {{kSearchPathVariable, JoinList(Without(SearchPath(), folder))}});
    if (!Loads(seen)) continue;
    const Shadow shadow = FindShadow(entry, folder, seen);
    Strings preloaded = Split(VariableOrEmpty("LD_PRELOAD"), ':');
    preloaded.push_back(shadow.hidden);
    Problem problem;
    if (IsNeeded(advisor.diagnosis, folder) && !shadow.hidden.empty() &&
        advisor.LoadsWith(entry, {{"LD_PRELOAD", JoinList(preloaded)}})) {
      problem.fix = "Update that library, or preload the version that works:";
      problem.command = SetList("LD_PRELOAD", preloaded);
    } else {
      std::erase(advisor.search_path, folder);
      problem.fix = "Update that library, or take its folder off the search path:";
      problem.command = SetList(kSearchPathVariable, advisor.search_path);
    }
    AddShadow(advisor, entry, shadow.library, kSearchPathVariable, std::move(problem));
    return true;
  }
  return false;
}

void AddOtherLoader(Advisor& advisor) {
  const Diagnosis& diagnosis = advisor.diagnosis;
  const std::string& other = diagnosis.loader.path;
  if (diagnosis.loader.IsSwitchyard()) return;
  Problem problem = {.cause = "no_loader", .summary = "Programs find no OpenCL loader."};
  if (diagnosis.with_other_loader) {
    const Observation& seen = *diagnosis.with_other_loader;
    problem.cause = "other_loader";
    problem.summary = fmt::format(
        "Programs get another loader, {}, which {} and ignores Switchyard's filters.", other,
        seen.survival.ok() ? "may see other drivers" : "fails here (" + seen.survival.detail + ")");
    if (!seen.survival.ok()) problem.quote = seen.last_output;
  }
  const std::string folder = FolderOf(advisor.prober.own_loader());
  const Strings system = SystemLibraryFolders();
  // Work out whether running ldconfig would make programs get Switchyard. ldconfig keeps the first
  // library of each name, and the search path variable takes precedence over ldconfig's cache.
  const bool would_win =
      other.empty() || (!IsIn(SearchPath(), FolderOf(other)) && IsIn(system, FolderOf(other)) &&
                        IndexIn(system, folder) < IndexIn(system, FolderOf(other)));
  if (!kConventions.search_path_comes_first) {
    problem.fix = "Copy Switchyard's OpenCL.dll beside the program.";
    if (IsUnderWine())
      problem.fix += " Wine ignores it unless started with WINEDLLOVERRIDES=opencl=n set.";
  } else if (IsIn(system, folder) && would_win) {
    problem.fix = fmt::format(
        "Switchyard is in {}, but the system's cache of libraries is out of date:", folder);
    problem.command = Run({"ldconfig"}, Needs::kRoot);
  } else {
    advisor.search_path = Without(advisor.search_path, folder);
    advisor.search_path.insert(advisor.search_path.begin(), folder);
    problem.fix = "Put Switchyard first:";
    problem.command = SetList(kSearchPathVariable, advisor.search_path);
  }
  advisor.Add(std::move(problem));
}

}  // namespace switchyard::doctor
