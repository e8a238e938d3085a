// The rule for which library goes when several work alone but fail in one process. The loader's
// guard and cldoctor both follow it, so they never disagree.
#ifndef SWITCHYARD_LOADER_HELPER_BLAME_H_
#define SWITCHYARD_LOADER_HELPER_BLAME_H_

#include <cstddef>
#include <functional>

#include "loader/base/vector.h"

namespace switchyard::helper {

// A driver or layer, with the devices that it has alone. A layer has none.
struct Contender {
  size_t place;  // In the order of loading.
  size_t gpus = 0;
  size_t devices = 0;
};

// The process may die in the innocent library of a pair, so where it died does not count. This
// takes the contenders in one by one: first those with the most GPUs, then those with the most
// devices, and then by place. A newcomer stays only if `can_join(company, newcomer)` is true.
// `company` has the places of the newcomer and of all that have stayed, in the order of loading.
//
// False if memory ran out.
template <typename CanJoin>
bool KeepWhatWorksTogether(const Vector<Contender>& contenders, CanJoin can_join) {
  const auto comes_first = [](const Contender& left, const Contender& right) {
    if (left.gpus != right.gpus) return left.gpus > right.gpus;
    return left.devices != right.devices ? left.devices > right.devices : left.place < right.place;
  };
  Vector<Contender> ranking;
  for (const Contender& contender : contenders) {
    if (ranking.InsertSorted(contender, comes_first) == nullptr) return false;
  }

  Vector<size_t> company;
  for (const Contender& newcomer : ranking) {
    const size_t* added = company.InsertSorted(newcomer.place, std::less<>());
    if (added == nullptr) return false;
    // The first one is known to work alone.
    if (company.size() > 1 && !can_join(company, newcomer.place)) {
      company.Remove(added - company.begin());
    }
  }
  return true;
}

}  // namespace switchyard::helper

#endif  // SWITCHYARD_LOADER_HELPER_BLAME_H_
