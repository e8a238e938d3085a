// Declares open files and memory mappings of them, for the tools. On Linux nothing here uses the
// heap, or raises a signal when a file is too large.

#ifndef SWITCHYARD_LOADER_OS_OPEN_FILE_H_
#define SWITCHYARD_LOADER_OS_OPEN_FILE_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/fixed_text.h"
#include "loader/os/files.h"

namespace switchyard::os {

using Path = FixedText<4095>;

// The start of a file, mapped into memory. A Mapping can outlive the File that made it, and keeps
// no descriptor that the program could close and reuse.
struct Mapping {
  char* address = nullptr;
  size_t size = 0;
  void* windows_handle = nullptr;
};

void Unmap(Mapping& mapping);

// Writes to the file that `mapping` maps, without going through the mapping. `path` is that file's
// path.
bool WriteToMappedFile(const Mapping& mapping, const char* path, uint64_t offset,
                       std::string_view bytes);

// Whether any process has a Mapping of the file.
bool IsMapped(const char* path);

class File {
 public:
  enum class Mode : uint8_t {
    kRead,
    kUpdate,
    kUpdateOrCreate,
    kCreateNew,
    // The last two modes open the file for writing only, so the file may be a pipe.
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

  // Each of these returns false unless it transferred every byte.
  bool ReadAt(uint64_t offset, void* out, size_t count) const;
  bool WriteAt(uint64_t offset, std::string_view bytes) const;
  bool WriteToStream(std::string_view bytes) const;

  void Truncate(uint64_t size) const;

  // Waits until no other process has the file locked, and locks it until this object is destroyed.
  void Lock() const;

  // Maps the first `size` bytes. They must already have been written, because storing into a hole
  // of a file crashes when the disk is full. The mapping's address is null on failure.
  Mapping Map(size_t size) const;

 private:
  static constexpr intptr_t kNone = -1;

  intptr_t handle_ = kNone;
};

// Turns the path of an existing file into an absolute path. Returns false on failure.
bool Resolve(const char* path, Path& resolved);

// Does the same as ListFolder, but on Linux without using the heap.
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
