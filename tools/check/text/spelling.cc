// Finds the closest name by edit distance. A name counts as close if the distance is at most half
// the length of the longer of the two names.

#include "tools/check/text/spelling.h"

#include <algorithm>
#include <utility>

#include "loader/base/strings.h"

namespace switchyard::check {
namespace {

constexpr size_t kLongestCompared = 128;

// The Levenshtein distance, ignoring case.
size_t EditDistance(std::string_view left, std::string_view right) {
  left = Head(left, kLongestCompared);
  right = Head(right, kLongestCompared);
  size_t row[kLongestCompared + 1];
  for (size_t column = 0; column <= right.size(); ++column) row[column] = column;
  for (const char left_letter : left) {
    size_t diagonal = row[0]++;
    size_t column = 1;
    for (const char right_letter : right) {
      const size_t replaced = diagonal + (Lower(left_letter) != Lower(right_letter) ? 1 : 0);
      diagonal = std::exchange(row[column],
                               std::min(replaced, std::min(row[column], row[column - 1]) + 1));
      ++column;
    }
  }
  return row[right.size()];
}

}  // namespace

std::string_view NearestName(std::string_view wanted, std::string_view names, char separator) {
  std::string_view nearest;
  size_t least = SIZE_MAX;
  for (std::string_view name; TakeItem(names, separator, name);) {
    const size_t distance = EditDistance(wanted, name);
    if (distance >= least || 2 * distance > std::max(wanted.size(), name.size())) continue;
    nearest = name;
    least = distance;
  }
  return nearest;
}

}  // namespace switchyard::check
