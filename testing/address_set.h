// A hash set of live objects, which tells whether an arbitrary address is one of those objects.

#ifndef SWITCHYARD_TESTING_ADDRESS_SET_H_
#define SWITCHYARD_TESTING_ADDRESS_SET_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "loader/base/heap.h"

namespace switchyard {

// Items are chained through their member `next_in_set`. The set has no destructor, so that it can
// be a global, and no lock.
template <typename Item>
class AddressSet {
 public:
  // False if there is no memory.
  bool Insert(Item* item) {
    if (size_ >= bucket_count_ && !Grow()) return false;
    Link(item);
    ++size_;
    return true;
  }

  void Remove(Item* item) {
    *LinkTo(item) = item->next_in_set;
    // An empty set holds no memory, so a library that is unloaded leaks none.
    if (--size_ != 0) return;
    Release(static_cast<void*>(std::exchange(buckets_, nullptr)));
    bucket_count_ = 0;
  }

  // Returns the item at `address`, or null. Never dereferences `address`.
  Item* Find(const void* address) const { return size_ != 0 ? *LinkTo(address) : nullptr; }

 private:
  Item** BucketOf(const void* address) const {
    // The lowest bits are the same in every block of the heap.
    return &buckets_[(reinterpret_cast<uintptr_t>(address) >> 4) % bucket_count_];
  }

  // Returns the link that points to the item at `address`. If the set lacks that item, returns the
  // null link at the end of the bucket.
  Item** LinkTo(const void* address) const {
    Item** link = BucketOf(address);
    while (*link != nullptr && *link != address) link = &(*link)->next_in_set;
    return link;
  }

  void Link(Item* item) { item->next_in_set = std::exchange(*BucketOf(item), item); }

  bool Grow() {
    // An odd count spreads addresses that lie a power of two apart.
    const size_t count = 2 * bucket_count_ + 63;
    void* block = Reallocate(nullptr, count * sizeof(Item*));
    if (block == nullptr) return false;
    std::memset(block, 0, count * sizeof(Item*));
    Item** old_buckets = std::exchange(buckets_, static_cast<Item**>(block));
    const size_t old_count = std::exchange(bucket_count_, count);
    for (size_t index = 0; index < old_count; ++index) {
      for (Item* item = old_buckets[index]; item != nullptr;) {
        Link(std::exchange(item, item->next_in_set));
      }
    }
    if (old_buckets != nullptr) Release(static_cast<void*>(old_buckets));
    return true;
  }

  Item** buckets_ = nullptr;
  size_t bucket_count_ = 0;
  size_t size_ = 0;
};

}  // namespace switchyard

#endif  // SWITCHYARD_TESTING_ADDRESS_SET_H_
