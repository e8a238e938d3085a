// Open files and mappings of them, for the tools. On Linux nothing here uses the heap or raises a
// signal for a file that is too large.

#ifndef SWITCHYARD_LOADER_OS_OPEN_FILE_H_
#define SWITCHYARD_LOADER_OS_OPEN_FILE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/fixed_text.h"
#include "loader/os/files.h"

namespace switchyard::os {

using Path = FixedText<4095>;

// The start of a file as memory. It outlives the File that it came from, and keeps no descriptor
// that the program could close and reuse.
struct Mapping {
  char* address = nullptr;
  size_t size = 0;
  void* windows_handle = nullptr;
};

void Unmap(Mapping& mapping);

// Writes to the file behind a mapping, which is at `path`.
bool WriteBehind(const Mapping& mapping, const char* path, uint64_t offset, std::string_view bytes);

// Whether any process has a Mapping of it.
bool IsMapped(const char* path);

class File {
 public:
  enum class Mode : uint8_t {
    kRead,
    kUpdate,
    kUpdateOrCreate,
    kCreateNew,
    // These two are for writing only, so that the file may be a pipe.
    kReplace,
    kWriteOrCreate,
  };

  File(const char* path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  bool opened() const { return handle_ != kNone; }
  bool IsRegular() const;
  uint64_t Size() const;

  // Each is false unless it did all of it.
  bool ReadAt(uint64_t offset, void* out, size_t count) const;
  bool WriteAt(uint64_t offset, std::string_view bytes) const;
  bool WriteToStream(std::string_view bytes) const;

  void Truncate(uint64_t size) const;

  // Waits until no other process has locked it, and holds it until this is destroyed.
  void Lock() const;

  // The bytes must have been written, since a full disk makes writing to a hole a crash. The
  // address is null on failure.
  Mapping Map(size_t size) const;

 private:
  static constexpr intptr_t kNone = -1;

  intptr_t handle_ = kNone;
};

// Makes the path of an existing file good in any working folder. False if it cannot.
bool Resolve(const char* path, Path& resolved);

// As ListFolder, which may use the heap.
void ListFolderWithoutHeap(const char* folder, void (*visit)(std::string_view name, void* context),
                           void* context);

inline Path PathIn(std::string_view folder, std::string_view name) {
  Path path;
  path.Append(folder);
  path.Append(kFolderSeparator);
  path.Append(name);
  if (path.overflowed()) path.Clear();
  return path;
}

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_OPEN_FILE_H_
