// This file holds the code that grows a Vector's heap storage, which all item types share.

#include "loader/base/vector.h"

namespace switchyard {

void* GrowArray(void* items, size_t item_size, size_t count, size_t& capacity) {
  const size_t new_capacity = std::max(count, 2 * capacity + 4);
  void* grown = Reallocate(items, new_capacity * item_size);
  if (grown != nullptr) capacity = new_capacity;
  return grown;
}

}  // namespace switchyard
