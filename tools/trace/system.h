// What tracing needs from the operating system.

#ifndef SWITCHYARD_TOOLS_TRACE_SYSTEM_H_
#define SWITCHYARD_TOOLS_TRACE_SYSTEM_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace switchyard::trace {

// The same clock in every process.
int64_t Nanoseconds();

// The number that the system's own tools show.
int64_t ThreadId();

// The process's one trace file.
bool OpenFile(const char* path);
void CloseFile();

// Holds that file against other threads and processes.
class LockedFile {
 public:
  LockedFile();
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  int64_t Size() const;
  bool ReadAt(int64_t offset, char* out, size_t count) const;
  bool WriteAt(int64_t offset, std::string_view text) const;
  void Truncate(int64_t size) const;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_SYSTEM_H_
