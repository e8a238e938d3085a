// Manifests, libraries and folders that the loader cannot use.

#include "loader/base/limits.h"
#include "loader/discovery/manifest.h"
#include "loader/settings/patterns.h"
#include "tools/cldoctor/advice/advisor.h"

namespace switchyard::doctor {
namespace {

void ExplainDenied(const std::string& path, Problem& problem) {
  problem.cause = "denied";
  const std::string part = DeniedPart(path);
  if (part.empty()) {
    problem.fix = fmt::format("Give this user permission to read {}.", path);
    return;
  }
  problem.fix =
      fmt::format("The permissions of {} do not let this user read it. To let all users:", part);
  problem.command =
      Run({"chmod", "a+rX", part}, IsOwnedByUser(part) ? Needs::kNothing : Needs::kRoot);
}

// What a shell or cmd.exe would make of `name`: ~, $NAME, ${NAME} and %NAME%.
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

// Offers `library` in place of what the entry names, if that loads.
bool FixByNaming(const Advisor& advisor, const Entry& entry, const std::string& library,
                 Problem& problem) {
  if (!advisor.LoadsWith({.library = library, .name = library}, {})) return false;
  if (entry.from_manifest) problem.command = WriteLineTo(entry.source, library);
  problem.fix +=
      problem.command ? " This names it rightly:" : fmt::format(" Name it as {}.", library);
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
                      : "The name is taken as it stands, so ~ and variables are not expanded.";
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
        "That path starts from each program's working folder. Put the whole path in {}.",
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
    // Binding is lazy, so it would load with any library of that name. It must also start.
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

// The name that a file in a vendors or layers folder was meant to have. Empty if it is rightly
// passed over.
std::string MeantName(const std::string& folder, const std::string& name,
                      const std::string& ending) {
  const bool is_read =
      os::IsSameFileName(Tail(name, name.size() - std::min(name.size(), ending.size())), ending);
  // People and package managers put files out of use like this.
  constexpr std::string_view kPutAside =
      ".*,*~,#*,*.bak*,*.disable*,*.dpkg-*,*.off,*.old,*.orig,*.pac*,*.rpm*,*.save*,*.ucf-*";
  if (is_read || MatchesAny(kPutAside, name)) return {};
  for (size_t dot = name.find('.'); dot != std::string::npos; dot = name.find('.', dot + 1)) {
    if (EqualsIgnoringCase(name.substr(dot, ending.size()), ending))
      return name.substr(0, dot) + ending;
  }
  const std::string content = ReadStart(JoinPath(folder, name));
  std::string_view library;
  if (ParseManifest(content, library) != nullptr || !MatchesAny("*.so,*.so.*,*.dll", library))
    return {};
  return name.substr(0, name.rfind('.')) + ending;
}

void AddMisnamedFiles(Advisor& advisor, const std::string& folder, const std::string& ending) {
  constexpr int kMostReported = 20;
  int reported = 0;
  for (const std::string& name : NamesIn(folder)) {
    const std::string meant = MeantName(folder, name, ending);
    if (meant.empty() || Exists(JoinPath(folder, meant))) continue;
    advisor.Add({"misnamed",
                 fmt::format("{} is passed over: only names that end in {} are read.",
                             JoinPath(folder, name), ending),
                 fmt::format("Call it {}:", meant),
                 RenameFile(JoinPath(folder, name), JoinPath(folder, meant))});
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
        "Install its {}-bit build for this processor. Other programs may need this one.",
        8 * sizeof(void*));
  } else if (result.cause == Cause::kOldDependency) {
    problem.cause = "old_library";
    problem.fix = fmt::format(
        "{} is older than it needs. Update that library, or install a build that is meant for this "
        "system.",
        result.subject);
  } else {
    problem.cause = "load_failed";
    problem.fix =
        fmt::format("Reinstall {}, or remove the entry in {}.", entry.library, entry.source);
    problem.quote = entry.alone.last_words;
  }
  advisor.Add(std::move(problem));
}

void AddBadPlaces(Advisor& advisor, const Found& found, const std::string& ending) {
  if (found.refused != 0) {
    advisor.Add({"past_limit",
                 fmt::format("The loader takes at most {} {} entries, so {} more are not used.",
                             kMaxCandidates, ending, found.refused),
                 "Remove those that you do not need."});
  }
  for (const SearchedPlace& place : found.places) {
    if (place.state != PlaceState::kUnreadable) {
      AddMisnamedFiles(advisor, place.name, ending);
      continue;
    }
    Problem problem = {"unreadable_place",
                       fmt::format("{} is not searched: {}", place.name, place.detail),
                       "Check what it is, its owner and its permissions."};
    if (!DeniedPart(place.name).empty()) ExplainDenied(place.name, problem);
    advisor.Add(std::move(problem));
  }
}

}  // namespace switchyard::doctor
