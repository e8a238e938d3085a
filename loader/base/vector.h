// Vector and FixedVector are arrays that report a failure to grow, for code with no C++ runtime.
// They move items with memmove, so an item must not hold a pointer into itself.

#ifndef SWITCHYARD_LOADER_BASE_VECTOR_H_
#define SWITCHYARD_LOADER_BASE_VECTOR_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "loader/base/heap.h"

namespace switchyard {

// Reallocates `items` with room for at least `count` items, and updates `capacity`. If memory runs
// out, returns null and changes nothing. This is not a template, so that all item types share its
// code.
void* GrowArray(void* items, size_t item_size, size_t count, size_t& capacity);

// Stores a Vector's items on the heap.
template <typename Item>
class HeapStorage {
 public:
  HeapStorage() = default;
  HeapStorage(HeapStorage&& other) noexcept { Swap(other); }
  HeapStorage& operator=(HeapStorage&& other) noexcept {
    Swap(other);
    return *this;
  }
  ~HeapStorage() {
    for (size_t index = 0; index < size_; ++index) items_[index].~Item();
    if (items_ != nullptr) Release(items_);
  }

 protected:
  bool Reserve(size_t count) {
    if (count <= capacity_) return true;
    void* items = GrowArray(items_, sizeof(Item), count, capacity_);
    if (items == nullptr) return false;
    items_ = static_cast<Item*>(items);
    return true;
  }

  Item* items_ = nullptr;
  size_t size_ = 0;

 private:
  void Swap(HeapStorage& other) {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  size_t capacity_ = 0;
};

// Stores a Vector's items inside the object. A global of this type starts as all zeros, so only the
// pages in use take memory.
template <typename Item, size_t kCapacity>
class FixedStorage {
  static_assert(std::is_trivially_destructible_v<Item>);

 protected:
  bool Reserve(size_t count) const { return count <= kCapacity; }

  size_t size_ = 0;
  Item items_[kCapacity] = {};
};

template <typename Item, typename Storage = HeapStorage<Item>>
class Vector : public Storage {
 public:
  Item* begin() { return this->items_; }
  Item* end() { return begin() + size(); }
  const Item* begin() const { return this->items_; }
  const Item* end() const { return begin() + size(); }
  size_t size() const { return this->size_; }
  bool empty() const { return size() == 0; }
  Item& operator[](size_t index) { return begin()[index]; }
  const Item& operator[](size_t index) const { return begin()[index]; }
  Item& back() { return end()[-1]; }

  // These return the address of the new item, or nullptr if there was no room.
  Item* Append(Item item) { return Insert(size(), std::move(item)); }
  Item* Insert(size_t index, Item item) {
    if (!this->Reserve(size() + 1)) return nullptr;
    Item* place = begin() + index;
    std::memmove(static_cast<void*>(place + 1), static_cast<void*>(place),
                 (size() - index) * sizeof(Item));
    ++this->size_;
    return new (static_cast<void*>(place)) Item(std::move(item));
  }

  // Inserts `item` after any equal items, so that sorting by repeated insertion is stable.
  template <typename Less>
  Item* InsertSorted(Item item, Less less) {
    const size_t index = std::upper_bound(begin(), end(), item, less) - begin();
    return Insert(index, std::move(item));
  }

  // New items are zero.
  [[nodiscard]] bool Resize(size_t count) {
    if (!this->Reserve(count)) return false;
    while (size() > count) RemoveLast();
    for (; size() < count; ++this->size_) new (static_cast<void*>(end())) Item();
    return true;
  }

  void Remove(size_t index) {
    Item* place = begin() + index;
    place->~Item();
    --this->size_;
    std::memmove(static_cast<void*>(place), static_cast<void*>(place + 1),
                 (size() - index) * sizeof(Item));
  }

  void RemoveLast() {
    back().~Item();
    --this->size_;
  }
};

template <typename Item, size_t kCapacity>
using FixedVector = Vector<Item, FixedStorage<Item, kCapacity>>;

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_BASE_VECTOR_H_
