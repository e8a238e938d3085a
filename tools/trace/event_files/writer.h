// Writes one event file, whose layout is described in layout.h. Only one thread at a time may use a
// writer.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_WRITER_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_WRITER_H_

#include "loader/base/compiler.h"
#include "loader/os/open_file.h"
#include "tools/trace/event_files/layout.h"

namespace switchyard::trace {

// The folder for a process's event files, and the process name to put in their headers.
struct EventFileDestination {
  os::Path folder;
  bool makes_folder = false;
  FixedText<sizeof(FileHeader::process_name) - 1> process_name;
};

class TraceEventWriter {
 public:
  // Returns the address for the next event, or null if MakeRoom must be called first.
  char* Room(size_t size) const {
    if (mapping_.address == nullptr) return nullptr;
    const size_t used = BytesInWindow();
    return used + size <= kWindowBytes ? window() + used : nullptr;
  }

  void Commit(size_t size) const {
    header().written.store(written() + size, std::memory_order_release);
  }

  // Empties the window, or starts a file. Returns false if the file cannot be written.
  bool MakeRoom(const EventFileDestination& destination);

  bool has_file() const { return mapping_.address != nullptr; }

  // This number changes whenever the writer unmaps its file.
  uint32_t generation() const { return generation_; }

  // The next three functions require has_file(). RoomForOpenCall returns a free entry for a call
  // that has not returned, or null.
  char* RoomForOpenCall() const {
    for (size_t index = 0; index < kMostOpenCalls; ++index) {
      char* entry = mapping_.address + kOpenCallsOffset + index * kOpenCallBytes;
      if (SizeAt(entry) == 0) return entry;
    }
    return nullptr;
  }
  static void CloseOpenCall(char* entry) { AtomicStore<kRelease>(SizeAt(entry), 0); }
  void NoteProgress() const {
    std::atomic<uint64_t>& progress = header().progress;
    progress.store(progress.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

  // Sets the process that owns the writer. In a forked child, this unmaps the parent's file.
  void SetProcess(uint32_t process);
  uint32_t process() const { return process_; }

  void Close();

 private:
  static TraceEventSize& SizeAt(char* entry) { return *reinterpret_cast<TraceEventSize*>(entry); }
  MappedFileHeader& header() const {
    return *reinterpret_cast<MappedFileHeader*>(mapping_.address);
  }
  uint64_t written() const { return header().written.load(std::memory_order_relaxed); }
  uint64_t copied() const { return header().copied.load(std::memory_order_relaxed); }
  size_t BytesInWindow() const { return static_cast<size_t>(written() - copied()); }
  char* window() const { return mapping_.address + kWindowOffset; }

  bool Start(const EventFileDestination& destination);
  bool EmptyWindow(const os::Path& folder) const;

  os::Mapping mapping_;
  uint32_t process_ = 0;
  uint32_t generation_ = 0;
  uint32_t requests_until_retry_ = 0;
  FixedText<63> name_;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_WRITER_H_
