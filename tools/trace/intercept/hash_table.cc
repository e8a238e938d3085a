// Inserts and removes the entries of a chained hash table. The table doubles its buckets when it
// has as many entries as buckets.

#include "tools/trace/intercept/hash_table.h"

#include <cstring>
#include <new>
#include <utility>

#include "loader/base/heap.h"

namespace switchyard::trace {

bool HashTable::Insert(TableEntry* entry) {
  const Buckets* buckets = buckets_;
  // A table that cannot grow only gets slower.
  if ((buckets == nullptr || size_ >= buckets->count()) && !Grow() && buckets == nullptr)
    return false;
  Link& head = buckets_.load()->HeadOf(entry->key);
  entry->next_in_bucket = head.load();
  head = entry;
  ++size_;
  return true;
}

void HashTable::Remove(TableEntry* entry) {
  if (size_ == 0) return;
  Link* link = &buckets_.load()->HeadOf(entry->key);
  while (*link != nullptr && *link != entry) link = &link->load()->next_in_bucket;
  if (*link == nullptr) return;
  *link = entry->next_in_bucket.load();
  --size_;
}

bool HashTable::Grow() {
  constexpr size_t kFirstBits = 8;
  Buckets* old = buckets_;
  const size_t bits = old != nullptr ? old->bits + 1 : kFirstBits;
  void* memory = Reallocate(nullptr, sizeof(Buckets) + (sizeof(Link) << bits));
  if (memory == nullptr) return false;
  auto* grown = new (memory) Buckets{old, bits};
  for (size_t index = 0; index < grown->count(); ++index)
    new (grown->heads() + index) Link(nullptr);
  for (size_t index = 0; old != nullptr && index < old->count(); ++index) {
    for (TableEntry* entry = old->heads()[index]; entry != nullptr;)
      entry = entry->next_in_bucket.exchange(grown->HeadOf(entry->key).exchange(entry));
  }
  buckets_ = grown;
  return true;
}

void HashTable::FreeIfEmpty() {
  if (size_ != 0) return;
  for (Buckets* buckets = buckets_.exchange(nullptr); buckets != nullptr;)
    Release(std::exchange(buckets, buckets->smaller));
}

Hasher& Hasher::Add(std::string_view bytes) {
  size_t done = 0;
  uint64_t word = 0;
  for (; bytes.size() - done >= sizeof(word); done += sizeof(word)) {
    std::memcpy(&word, bytes.data() + done, sizeof(word));
    Add(word);
  }
  word = 0;
  if (done != bytes.size()) std::memcpy(&word, bytes.data() + done, bytes.size() - done);
  return Add(word).Add(uint64_t{bytes.size()});
}

}  // namespace switchyard::trace
