// This file matches names against patterns in which * is the only wildcard. It ignores letter case,
// and treats all of the system's folder separators as equal.

#include "loader/settings/patterns.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"

namespace switchyard {
namespace {

bool IsSame(std::string_view left, std::string_view right) {
  const auto fold = [](char letter) { return os::IsFolderSeparator(letter) ? '/' : Lower(letter); };
  return std::ranges::equal(left, right, {}, fold, fold);
}

bool TakePrefix(std::string_view& name, std::string_view prefix) {
  if (!IsSame(Head(name, prefix.size()), prefix)) return false;
  name = Tail(name, prefix.size());
  return true;
}

std::string_view WithoutEnding(std::string_view name, std::string_view ending) {
  const size_t size = name.size() - std::min(name.size(), ending.size());
  return IsSame(Tail(name, size), ending) ? Head(name, size) : name;
}

}  // namespace

// Each part between stars is matched at its first occurrence. That never loses a match, so no
// backtracking is needed.
bool MatchesPattern(std::string_view pattern, std::string_view name) {
  if (name.empty()) return false;
  const size_t last_star = pattern.rfind('*');
  if (last_star == std::string_view::npos) return IsSame(pattern, name);
  const std::string_view ending = Tail(pattern, last_star + 1);
  pattern = Head(pattern, last_star);
  if (!TakePrefix(name, TakeUntil(pattern, '*'))) return false;
  while (!pattern.empty()) {
    const std::string_view part = TakeUntil(pattern, '*');
    for (; !TakePrefix(name, part); name = Tail(name, 1)) {
      if (name.empty()) return false;
    }
  }
  return name.size() >= ending.size() && IsSame(Tail(name, name.size() - ending.size()), ending);
}

bool MatchesAny(std::string_view patterns, std::string_view name) {
  for (std::string_view pattern; TakeItem(patterns, ',', pattern);) {
    if (MatchesPattern(pattern, name)) return true;
  }
  return false;
}

bool MatchesFile(std::string_view patterns, std::string_view path, std::string_view ending) {
  const std::string_view name = os::FileNameOf(path);
  const std::string_view stem = WithoutEnding(name, ending);
  for (std::string_view pattern; TakeItem(patterns, ',', pattern);) {
    const bool is_path = os::FileNameOf(pattern) != pattern;
    if (MatchesPattern(pattern, is_path ? path : name)) return true;
    if (!is_path && stem != name && MatchesPattern(pattern, stem)) return true;
  }
  return false;
}

}  // namespace switchyard
