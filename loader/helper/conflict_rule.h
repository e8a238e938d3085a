// The rule for which library goes when several work alone but fail in one process. The loader's
// guard and cldoctor both follow it, so they never disagree.
#ifndef SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_
#define SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_

#include <cstddef>
#include <functional>

#include "loader/base/vector.h"

namespace switchyard::helper {

// A driver or layer, with the devices that it has alone. A layer has none.
struct WorkingLibrary {
  size_t place;  // In the order of loading.
  size_t gpus = 0;
  size_t devices = 0;
};

// The process may die in the innocent library of a pair, so where it died does not count. This
// takes the contenders in one by one: first those with the most GPUs, then those with the most
// devices, and then by place. A newcomer stays only if `can_join(library_set, newcomer)` is true.
// `library_set` has the places of the newcomer and of all that have stayed, in the order of
// loading.
//
// False if memory ran out.
template <typename CanJoin>
bool KeepWhatWorksTogether(const Vector<WorkingLibrary>& contenders, CanJoin can_join) {
  const auto comes_first = [](const WorkingLibrary& left, const WorkingLibrary& right) {
    if (left.gpus != right.gpus) return left.gpus > right.gpus;
    return left.devices != right.devices ? left.devices > right.devices : left.place < right.place;
  };
  Vector<WorkingLibrary> ranking;
  for (const WorkingLibrary& contender : contenders) {
    if (ranking.InsertSorted(contender, comes_first) == nullptr) return false;
  }

  Vector<size_t> library_set;
  for (const WorkingLibrary& newcomer : ranking) {
    const size_t* added = library_set.InsertSorted(newcomer.place, std::less<>());
    if (added == nullptr) return false;
    // The first one is known to work alone.
    if (library_set.size() > 1 && !can_join(library_set, newcomer.place)) {
      library_set.Remove(added - library_set.begin());
    }
  }
  return true;
}

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_
