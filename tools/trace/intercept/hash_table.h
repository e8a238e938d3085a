// An intrusive hash table, whose entries the caller allocates. A key is a handle or a hash value.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_HASH_TABLE_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_HASH_TABLE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace switchyard::trace {

struct TableEntry {
  std::atomic<uint64_t> key = 0;
  std::atomic<TableEntry*> next_in_bucket = nullptr;
};

// The caller must hold its own lock for every function except FindWithoutLock. The class has no
// destructor, so that a table can be a global variable.
class HashTable {
 public:
  TableEntry* Find(uint64_t key) const { return Search(key, SIZE_MAX); }

  // This may miss an entry while another thread changes the table. It is only for tables whose
  // entries are never freed.
  TableEntry* FindWithoutLock(uint64_t key) const { return Search(key, /*most_steps=*/8); }

  // Returns false if memory runs out.
  bool Insert(TableEntry* entry);

  // Does nothing if `entry` is not in the table.
  void Remove(TableEntry* entry);

  // `visit` must not change the table.
  template <typename Visit>
  void ForEach(Visit visit) const {
    Buckets* buckets = buckets_;
    for (size_t index = 0; buckets != nullptr && index < buckets->count(); ++index) {
      for (TableEntry* entry = buckets->heads()[index]; entry; entry = entry->next_in_bucket)
        visit(entry);
    }
  }

  size_t size() const { return size_; }

  // Frees the buckets of an empty table, so that they do not leak if the library is unloaded.
  void FreeIfEmpty();

 private:
  using Link = std::atomic<TableEntry*>;

  // The array of bucket heads follows this struct in memory. When the table grows, the smaller
  // array is kept, because FindWithoutLock may still be reading it.
  struct Buckets {
    Buckets* smaller;
    size_t bits;

    size_t count() const { return size_t{1} << bits; }
    Link* heads() { return reinterpret_cast<Link*>(this + 1); }
    // Multiplying by the golden ratio spreads addresses over the upper bits.
    Link& HeadOf(uint64_t key) { return heads()[(key * 0x9E37'79B9'7F4A'7C15) >> (64 - bits)]; }
  };

  TableEntry* Search(uint64_t key, size_t most_steps) const {
    Buckets* buckets = buckets_;
    TableEntry* entry = buckets != nullptr ? buckets->HeadOf(key).load() : nullptr;
    for (; entry != nullptr && most_steps != 0; entry = entry->next_in_bucket, --most_steps) {
      if (entry->key == key) return entry;
    }
    return nullptr;
  }

  bool Grow();

  std::atomic<Buckets*> buckets_ = nullptr;
  size_t size_ = 0;
};

// A 64-bit hash of numbers and bytes. Every process of one machine computes the same value.
class Hasher {
 public:
  Hasher& Add(uint64_t number) {
    state_ = (state_ ^ number) * 0x9E37'79B9'7F4A'7C15;
    state_ ^= state_ >> 29;
    return *this;
  }
  Hasher& Add(std::string_view bytes);

  uint64_t value() const { return state_; }

 private:
  uint64_t state_ = 1;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_HASH_TABLE_H_
