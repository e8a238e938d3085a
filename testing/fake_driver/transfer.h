// Describes what a command does to memory. Every read, write, copy and fill acts on one
// three-dimensional box of bytes.

#ifndef SWITCHYARD_TESTING_FAKE_DRIVER_TRANSFER_H_
#define SWITCHYARD_TESTING_FAKE_DRIVER_TRANSFER_H_

#include <array>
#include <cstddef>

namespace switchyard::fake {

// The number of bytes in a row, of rows in a slice, and of slices.
using Box = std::array<size_t, 3>;

// The address and pitches of a box in memory.
struct Place {
  char* start = nullptr;
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

// Casting away const is safe, since the driver never writes to the source of a transfer.
inline char* BytesAt(const void* pointer) { return static_cast<char*>(const_cast<void*>(pointer)); }

struct Transfer {
  static constexpr size_t kLargestPattern = 128;

  // False unless `size` is a power of two up to kLargestPattern.
  bool SetPattern(const void* bytes, size_t size);

  size_t Size() const { return box[0] * box[1] * box[2]; }
  bool Overlaps() const;
  void Run() const;

  Box box = {};
  Place to;
  Place from;  // Unused if there is a pattern.
  size_t pattern_size = 0;
  char pattern[kLargestPattern] = {};
};

}  // namespace switchyard::fake

#endif  // SWITCHYARD_TESTING_FAKE_DRIVER_TRANSFER_H_
