#include "testing/fake_driver/transfer.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace switchyard::fake {
namespace {

// Rows are numbered through all slices.
char* RowAt(const Place& place, const Box& box, size_t row) {
  return place.start + row / box[1] * place.slice_pitch + row % box[1] * place.row_pitch;
}

}  // namespace

bool Transfer::SetPattern(const void* bytes, size_t size) {
  if (bytes == nullptr || !std::has_single_bit(size) || size > kLargestPattern) return false;
  std::memcpy(pattern, bytes, size);
  pattern_size = size;
  return true;
}

// The rows of the source and of the destination are each in order of address, so one pass over both
// finds any overlap.
bool Transfer::Overlaps() const {
  const size_t rows = box[1] * box[2];
  for (size_t to_row = 0, from_row = 0; to_row < rows && from_row < rows;) {
    const auto target = reinterpret_cast<uintptr_t>(RowAt(to, box, to_row));
    const auto source = reinterpret_cast<uintptr_t>(RowAt(from, box, from_row));
    if ((target < source ? source - target : target - source) < box[0]) return true;
    ++(target < source ? to_row : from_row);
  }
  return false;
}

void Transfer::Run() const {
  for (size_t row = 0; box[0] != 0 && row < box[1] * box[2]; ++row) {
    char* target = RowAt(to, box, row);
    if (pattern_size == 0) {
      std::memmove(target, RowAt(from, box, row), box[0]);
      continue;
    }
    std::memcpy(target, pattern, pattern_size);
    for (size_t done = pattern_size; done < box[0];) {
      const size_t more = done < box[0] - done ? done : box[0] - done;
      std::memcpy(target + done, target, more);
      done += more;
    }
  }
}

}  // namespace switchyard::fake
