#include "loader/discovery/patterns.h"

#include "loader/base/strings.h"

namespace switchyard {
namespace {

bool TakePrefix(std::string_view& name, std::string_view prefix) {
  if (!EqualsIgnoringCase(Head(name, prefix.size()), prefix)) return false;
  name = Tail(name, prefix.size());
  return true;
}

// Taking each part between stars at its first place never loses a match, so nothing backtracks.
bool Matches(std::string_view pattern, std::string_view name) {
  const size_t last_star = pattern.rfind('*');
  if (last_star == std::string_view::npos) return EqualsIgnoringCase(pattern, name);
  const std::string_view ending = Tail(pattern, last_star + 1);
  pattern = Head(pattern, last_star);
  if (!TakePrefix(name, TakeUntil(pattern, '*'))) return false;
  while (!pattern.empty()) {
    const std::string_view part = TakeUntil(pattern, '*');
    for (; !TakePrefix(name, part); name = Tail(name, 1)) {
      if (name.empty()) return false;
    }
  }
  return name.size() >= ending.size() &&
         EqualsIgnoringCase(Tail(name, name.size() - ending.size()), ending);
}

}  // namespace

bool MatchesAny(std::string_view patterns, std::string_view name) {
  for (std::string_view pattern; !name.empty() && TakeItem(patterns, ',', pattern);) {
    if (Matches(pattern, name)) return true;
  }
  return false;
}

}  // namespace switchyard
