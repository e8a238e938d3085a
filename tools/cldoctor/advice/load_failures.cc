// Gives advice for the manifests (.icd and .lay files), libraries and search locations that the
// loader cannot use, and for manifests that it ignores because of their file names.

#include "loader/base/limits.h"
#include "loader/discovery/manifest.h"
#include "loader/settings/patterns.h"
#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

void ExplainDenied(const std::string& path, Problem& problem) {
  problem.cause = "denied";
  const std::string part = UnreadablePartOf(path);
  if (part.empty()) {
    problem.fix = fmt::format("Give this user permission to read {}.", path);
    return;
  }
  problem.fix = fmt::format(
      "The permissions of {} do not let this user read it. To let all users read it:", part);
  problem.command =
      Run({"chmod", "a+rX", part}, IsOwnedByUser(part) ? Needs::kNothing : Needs::kRoot);
}

// Expands ~, $NAME, ${NAME} and %NAME% in `name`, as a shell or cmd.exe would.
std::string Expanded(std::string_view name) {
  constexpr std::string_view kLetters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  std::string expanded;
  if (name.starts_with("~/") || name.starts_with("~\\")) {
    expanded = VariableOrEmpty(kConventions.home_variable);
    name.remove_prefix(1);
  }
  while (!name.empty()) {
    std::string_view rest = name.substr(1);
    std::string_view variable;
    if (name.starts_with("${")) {
      variable = Tail(TakeUntil(rest, '}'), 1);
    } else if (name.starts_with('$')) {
      variable = Head(rest, rest.find_first_not_of(kLetters));
      rest.remove_prefix(variable.size());
    } else if (name.starts_with('%') && rest.find('%') != std::string_view::npos) {
      variable = TakeUntil(rest, '%');
    }
    expanded +=
        variable.empty() ? std::string(Head(name, 1)) : VariableOrEmpty(std::string(variable));
    name = variable.empty() ? name.substr(1) : rest;
  }
  return expanded;
}

// If `library` loads, suggests it in place of the library that the entry names, and returns true.
bool FixByNaming(const Advisor& advisor, const Entry& entry, const std::string& library,
                 Problem& problem) {
  if (!advisor.LoadsWith({.library = library, .name = library}, {})) return false;
  if (entry.from_manifest) problem.command = WriteLineTo(entry.source, library);
  problem.fix +=
      problem.command ? " This corrects the name:" : fmt::format(" Name it as {}.", library);
  return true;
}

void ExplainNotFound(Advisor& advisor, const Entry& entry, Problem& problem) {
  const std::string& library = entry.library;
  const std::string without_comment(Trim(Head(library, library.find(" #"))));
  problem.cause = "not_found";
  if (Expanded(library) != library || without_comment != library) {
    problem.cause = "not_expanded";
    problem.fix = without_comment != library
                      ? "A comment must have a line of its own."
                      : "The name is used exactly as written, so ~ and variables are not expanded.";
    FixByNaming(advisor, entry, Expanded(without_comment), problem);
    return;
  }
  for (const std::string& path : FindLibraryNear(entry, NameOfFile(library))) {
    if (IsBareName(library) && advisor.LoadsWith({.library = path, .name = path}, {})) {
      problem.cause = "off_search_path";
      problem.fix =
          fmt::format("It is in {}, which is not on the library search path.", FolderOf(path));
      return FixByAddingFolder(advisor, FolderOf(path), problem);
    }
    problem.fix = fmt::format("That file is not there, but {} is.", path);
    if (!IsBareName(library) && FixByNaming(advisor, entry, path, problem)) return;
  }
  if (IsBareName(library)) {
    problem.cause = "off_search_path";
    problem.fix = fmt::format(
        "No folder on the library search path has it. Add its folder to {}, or put its whole path "
        "in {}. If it was uninstalled, remove that entry.",
        kSearchPathVariable, entry.source);
  } else if (!os::IsAbsolute(library)) {
    problem.fix = fmt::format(
        "That path is relative to each program's working folder. Put the whole path in {}.",
        entry.source);
  } else {
    problem.fix =
        fmt::format("That file is gone. Reinstall it, or remove the entry in {}.", entry.source);
  }
}

void ExplainMissingDependency(Advisor& advisor, const Entry& entry, Problem& problem) {
  const std::string& dependency = entry.result.subject;
  problem.cause = "missing_dependency";
  problem.fix =
      fmt::format("Install {}, or add its folder to {}.", dependency, kSearchPathVariable);
  for (const std::string& path : FindLibraryNear(entry, dependency)) {
    // Symbols are bound lazily, so the entry would load with any library of that name. Require that
    // the entry also starts.
    if (!Starts(advisor.TryWith(entry, {advisor.SearchPathWith(FolderOf(path))}))) continue;
    problem.fix = fmt::format("{} is in {}, which is not on the library search path.", dependency,
                              FolderOf(path));
    return FixByAddingFolder(advisor, FolderOf(path), problem);
  }
}

void ExplainBadManifest(const Entry& entry, Problem& problem) {
  if (entry.result.cause == Cause::kDenied) return ExplainDenied(entry.source, problem);
  problem.cause = "bad_manifest";
  problem.fix =
      entry.result.cause == Cause::kNotFound
          ? fmt::format(
                "{} is a link to a file that is gone. Reinstall its driver, or remove the link.",
                entry.source)
          : fmt::format("Make {} one line of text that names the library, or remove it.",
                        entry.source);
}

// Returns the name that a misnamed file in a vendors or layers folder was probably intended to
// have. Returns an empty string if the loader reads the file, or is right to ignore it.
std::string IntendedName(const std::string& folder, const std::string& name,
                         const std::string& suffix) {
  const bool is_read =
      os::IsSameFileName(Tail(name, name.size() - std::min(name.size(), suffix.size())), suffix);
  // People and package managers give files these names to disable them on purpose.
  constexpr std::string_view kDisabledNames =
      ".*,*~,#*,*.bak*,*.disable*,*.dpkg-*,*.off,*.old,*.orig,*.pac*,*.rpm*,*.save*,*.ucf-*";
  if (is_read || MatchesAny(kDisabledNames, name)) return {};
  for (size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    if (EqualsIgnoringCase(name.substr(dot, suffix.size()), suffix))
      return name.substr(0, dot) + suffix;
  }
  const std::string content = ReadStart(JoinPath(folder, name));
  std::string_view library;
  if (ParseManifest(content, library) != nullptr || !MatchesAny("*.so,*.so.*,*.dll", library))
    return {};
  return name.substr(0, name.rfind('.')) + suffix;
}

void AddMisnamedFiles(Advisor& advisor, const std::string& folder, const std::string& suffix) {
  constexpr int kMostReported = 20;
  int reported = 0;
  for (const std::string& name : NamesIn(folder)) {
    const std::string intended = IntendedName(folder, name, suffix);
    if (intended.empty() || Exists(JoinPath(folder, intended))) continue;
    advisor.Add({"misnamed",
                 fmt::format("{} is ignored: only names that end in {} are read.",
                             JoinPath(folder, name), suffix),
                 fmt::format("Call it {}:", intended),
                 RenameFile(JoinPath(folder, name), JoinPath(folder, intended))});
    if (++reported == kMostReported) return;
  }
}

}  // namespace

void AddLoadFailure(Advisor& advisor, const Entry& entry) {
  const Result& result = entry.result;
  Problem problem = {.summary = fmt::format("{} is not used: {}", entry.name, result.detail)};
  if (result.status == LoadStatus::kBadManifest) {
    ExplainBadManifest(entry, problem);
  } else if (result.status != LoadStatus::kLoadFailed) {
    problem.cause = "wrong_library";
    problem.fix =
        fmt::format("Make {} name the right library, or remove that entry.", entry.source);
  } else if (result.cause == Cause::kNotFound) {
    ExplainNotFound(advisor, entry, problem);
  } else if (result.cause == Cause::kDenied) {
    ExplainDenied(result.subject.empty() ? entry.library : result.subject, problem);
  } else if (result.cause == Cause::kMissingDependency) {
    ExplainMissingDependency(advisor, entry, problem);
  } else if (AddShadowedLibrary(advisor, entry)) {
    return;
  } else if (result.cause == Cause::kWrongArchitecture) {
    problem.cause = "wrong_architecture";
    problem.fix = fmt::format(
        "Install its {}-bit build for this processor. Other programs may need the installed build.",
        8 * sizeof(void*));
  } else if (result.cause == Cause::kOldDependency) {
    problem.cause = "old_library";
    problem.fix = fmt::format(
        "{} is older than it needs. Update that library, or install a build that is intended for "
        "this "
        "system.",
        result.subject);
  } else {
    problem.cause = "load_failed";
    problem.fix =
        fmt::format("Reinstall {}, or remove the entry in {}.", entry.library, entry.source);
    problem.quote = entry.alone.last_output;
  }
  advisor.Add(std::move(problem));
}

void AddBadPlaces(Advisor& advisor, const Found& found, const std::string& suffix) {
  if (found.refused != 0) {
    advisor.Add({"past_limit",
                 fmt::format("The loader takes at most {} {} entries, so {} more are not used.",
                             kMaxCandidates, suffix, found.refused),
                 "Remove those that you do not need."});
  }
  for (const SearchedPlace& place : found.places) {
    if (place.state != PlaceState::kUnreadable) {
      AddMisnamedFiles(advisor, place.name, suffix);
      continue;
    }
    Problem problem = {"unreadable_place",
                       fmt::format("{} is not searched: {}", place.name, place.detail),
                       "Check what it is, its owner and its permissions."};
    if (!UnreadablePartOf(place.name).empty()) ExplainDenied(place.name, problem);
    advisor.Add(std::move(problem));
  }
}

}  // namespace switchyard::doctor
