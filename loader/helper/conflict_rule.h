// Decides which library is skipped in a conflict, which is when libraries work alone but fail in
// one process. The loader's guard and cldoctor both use this rule, so they never disagree.

#ifndef SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_
#define SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_

#include <cstddef>
#include <functional>

#include "loader/base/vector.h"

namespace switchyard::helper {

// A driver or layer, with the devices that it has when it is loaded alone. A layer has none.
struct WorkingLibrary {
  size_t index;  // The library's index in the order of loading.
  size_t gpus = 0;
  size_t devices = 0;
};

// The process may crash inside a library that did not cause the conflict, so the location of the
// crash is ignored. The libraries are ranked instead: first by most GPUs, then by most devices, and
// then by lowest index. They are added one at a time in that order, and a library is kept only if
// `can_join(library_set, index)` is true. `library_set` holds the indices of that library and of
// all those kept so far, in the order of loading.
//
// Returns false if memory ran out.
template <typename CanJoin>
bool KeepWhatWorksTogether(const Vector<WorkingLibrary>& libraries, CanJoin can_join) {
  const auto comes_first = [](const WorkingLibrary& left, const WorkingLibrary& right) {
    if (left.gpus != right.gpus) return left.gpus > right.gpus;
    return left.devices != right.devices ? left.devices > right.devices : left.index < right.index;
  };
  Vector<WorkingLibrary> ranking;
  for (const WorkingLibrary& library : libraries) {
    if (ranking.InsertSorted(library, comes_first) == nullptr) return false;
  }

  Vector<size_t> library_set;
  for (const WorkingLibrary& next : ranking) {
    const size_t* added = library_set.InsertSorted(next.index, std::less<>());
    if (added == nullptr) return false;
    // The first library is known to work alone.
    if (library_set.size() > 1 && !can_join(library_set, next.index)) {
      library_set.Remove(added - library_set.begin());
    }
  }
  return true;
}

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_CONFLICT_RULE_H_
