// Implements open files and mappings on Linux without using the heap. Each mapping holds a shared
// lock on its file, by which other processes can tell that the file is mapped.

#include "loader/os/open_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

#include "loader/os/linux/kernel_files.h"

namespace switchyard::os {
namespace {

static_assert(sizeof(off_t) == 8, "traces grow past 2 GiB");

int FlagsFor(File::Mode mode) {
  switch (mode) {
    case File::Mode::kRead:
      return O_RDONLY | O_NONBLOCK;
    case File::Mode::kUpdate:
      return O_RDWR;
    case File::Mode::kUpdateOrCreate:
      return O_RDWR | O_CREAT;
    case File::Mode::kCreateNew:
      return O_RDWR | O_CREAT | O_EXCL;
    case File::Mode::kReplace:
      return O_WRONLY | O_CREAT | O_TRUNC;
    case File::Mode::kWriteOrCreate:
      return O_WRONLY | O_CREAT;
  }
  return O_RDONLY;
}

// If a standard stream is closed, the next file that is opened takes the stream's descriptor
// number, and would receive whatever the program prints to that stream.
int OpenAboveStandardStreams(const char* path, int flags) {
  const int first = open(path, flags | O_CLOEXEC | O_NOCTTY, 0666);
  if (first < 0 || first > STDERR_FILENO) return first;
  const int moved = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  close(first);
  return moved;
}

// Repeats `transfer(bytes_done)`, a read or a write, until `count` bytes are done.
template <typename Transfer>
bool TransferAll(size_t count, Transfer transfer) {
  for (size_t done = 0; done < count;) {
    const ssize_t step = transfer(done);
    if (step > 0) {
      done += step;
    } else if (step == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

void Unmap(Mapping& mapping) {
  const Mapping old = std::exchange(mapping, {});
  if (old.address != nullptr) munmap(old.address, old.size);
}

// The file is opened anew each time, since the program may close or replace any descriptor.
bool WriteToMappedFile(const Mapping& /*mapping*/, const char* path, uint64_t offset,
                       std::string_view bytes) {
  const File file(path, File::Mode::kUpdate);
  return file.opened() && file.WriteAt(offset, bytes);
}

// A mapping keeps its file open in the kernel, and with it the shared lock that Map takes.
bool IsMapped(const char* path) {
  const int file = OpenAboveStandardStreams(path, O_RDWR);
  if (file < 0) return false;
  const bool is_mapped = flock(file, LOCK_EX | LOCK_NB) != 0;
  close(file);
  return is_mapped;
}

File::File(const char* path, Mode mode) : handle_(OpenAboveStandardStreams(path, FlagsFor(mode))) {}

File::~File() {
  if (opened()) close(handle_);
}

bool File::IsRegular() const {
  struct stat status = {};
  return fstat(handle_, &status) == 0 && S_ISREG(status.st_mode);
}

uint64_t File::Size() const {
  struct stat status = {};
  return fstat(handle_, &status) == 0 ? status.st_size : 0;
}

bool File::ReadAt(uint64_t offset, void* out, size_t count) const {
  return TransferAll(count, [&](size_t done) {
    return pread(handle_, static_cast<char*>(out) + done, count - done, offset + done);
  });
}

bool File::WriteAt(uint64_t offset, std::string_view bytes) const {
  if (!IsWithinFileSizeLimit(offset + bytes.size())) return false;
  return TransferAll(bytes.size(), [&](size_t done) {
    return pwrite(handle_, bytes.data() + done, bytes.size() - done, offset + done);
  });
}

bool File::WriteToStream(std::string_view bytes) const {
  return TransferAll(bytes.size(), [&](size_t done) {
    return write(handle_, bytes.data() + done, bytes.size() - done);
  });
}

void File::Truncate(uint64_t size) const {
  [[maybe_unused]] const int result = ftruncate(handle_, static_cast<off_t>(size));
}

// This uses an fcntl lock. A lock from flock would pass to a child that another thread forks
// meanwhile.
void File::Lock() const {
  struct flock whole_file = {};
  whole_file.l_type = F_WRLCK;
  while (fcntl(handle_, F_SETLKW, &whole_file) != 0 && errno == EINTR) continue;
}

Mapping File::Map(size_t size) const {
  while (flock(handle_, LOCK_SH) != 0 && errno == EINTR) continue;
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, handle_, 0);
  return address != MAP_FAILED ? Mapping{static_cast<char*>(address), size} : Mapping{};
}

bool Resolve(const char* path, Path& resolved) {
  char real[PATH_MAX];
  if (realpath(path, real) == nullptr) return false;
  resolved.Clear();
  resolved.Append(real);
  return !resolved.overflowed();
}

// This makes a raw system call because opendir would use the heap, and glibc has getdents64 only
// from 2.30, while this code must run on 2.17.
void ListFolderWithoutHeap(const char* folder, void (*visit)(std::string_view name, void* context),
                           void* context) {
  // These are offsets within each entry that getdents64 returns.
  constexpr size_t kOffsetOfSize = 16;
  constexpr size_t kOffsetOfName = 19;
  const int listing = OpenAboveStandardStreams(folder, O_RDONLY | O_DIRECTORY);
  if (listing < 0) return;
  alignas(8) char entries[2048] = {};
  for (long size = 0; (size = syscall(SYS_getdents64, listing, entries, sizeof(entries))) > 0;) {
    for (long start = 0; start < size;) {
      uint16_t entry_size = 0;
      std::memcpy(&entry_size, entries + start + kOffsetOfSize, sizeof(entry_size));
      visit(entries + start + kOffsetOfName, context);
      start += entry_size;
    }
  }
  close(listing);
}

}  // namespace switchyard::os
