// Replacements for new and delete. The Wine bridge needs them because it has no C++ runtime.

#ifndef SWITCHYARD_TESTING_BRIDGE_ALLOCATION_H_
#define SWITCHYARD_TESTING_BRIDGE_ALLOCATION_H_

#include <new>
#include <utility>

#include "loader/base/heap.h"

namespace switchyard::bridge {

// Null if there is no memory.
template <typename Item>
Item* New(Item item) {
  void* block = Reallocate(nullptr, sizeof(Item));
  return block != nullptr ? new (block) Item(std::move(item)) : nullptr;
}

template <typename Item>
void Delete(Item* item) {
  item->~Item();
  Release(item);
}

}  // namespace switchyard::bridge

#endif  // SWITCHYARD_TESTING_BRIDGE_ALLOCATION_H_
