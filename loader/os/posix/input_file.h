// Defines a file that is opened for reading on a POSIX system, and is closed by its destructor.

#ifndef SWITCHYARD_LOADER_OS_POSIX_INPUT_FILE_H_
#define SWITCHYARD_LOADER_OS_POSIX_INPUT_FILE_H_

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loader/os/files.h"
#include "loader/os/posix/no_cancellation.h"

namespace switchyard::os {

// Converts a value of errno to a FileResult.
FileResult FailureOf(int error);

// Opening does not block if the file turns out to be a pipe. The thread cannot be cancelled while
// the object lives.
class InputFile {
 public:
  explicit InputFile(const char* path)
      : descriptor_(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)) {
    opened_ = descriptor_ >= 0 && fstat(descriptor_, &status_) == 0;
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  bool opened() const { return opened_; }
  int descriptor() const { return descriptor_; }
  const struct stat& status() const { return status_; }
  bool regular() const { return S_ISREG(status_.st_mode); }
  size_t size() const { return static_cast<size_t>(status_.st_size); }
  ssize_t ReadAt(size_t offset, void* out, size_t count) const {
    return pread(descriptor_, out, count, static_cast<off_t>(offset));
  }

 private:
  NoCancellation no_cancellation_;
  int descriptor_;
  bool opened_;
  struct stat status_;  // Valid only if opened() is true.
};

}  // namespace switchyard::os

#endif  // SWITCHYARD_LOADER_OS_POSIX_INPUT_FILE_H_
