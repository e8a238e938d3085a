// Reads one event file: first its trace events, in the order in which they were written, and then
// the events of the calls that have not returned.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_

#include "loader/os/open_file.h"
#include "tools/trace/event_files/layout.h"

namespace switchyard::trace {

// A reader does not keep its file open. So the files of any number of threads can be read together,
// without running out of descriptors.
class TraceEventReader {
 public:
  enum class State : uint8_t {
    kEnded,         // The writer has closed the file, or has died.
    kInUse,         // The writer is still running. The events so far can be read.
    kUnstarted,     // The file has no header yet, or the writer died before writing the header.
    kMerged,        // The file's events are in the JSON trace already.
    kOtherVersion,  // Another version of Switchyard wrote the file.
  };

  // `path` must outlive the reader. To follow a growing file, pass an earlier reader's end() as
  // `start`.
  explicit TraceEventReader(const char* path, uint64_t start = 0);

  State state() const { return state_; }
  uint32_t process() const { return header_.process; }
  uint32_t process_token() const { return header_.process_token; }
  std::string_view process_name() const {
    return {header_.process_name, strnlen(header_.process_name, sizeof(header_.process_name))};
  }
  uint64_t progress() const { return header_.progress; }
  uint64_t end() const { return header_.written; }

  // Before the first Next, call UseBuffer with a buffer of at least BufferSize() bytes.
  static constexpr size_t kLargestBuffer = kLargestTraceEvent + kWindowBytes;
  size_t BufferSize() const;
  void UseBuffer(char* buffer) { buffer_ = buffer; }

  // Moves to the next event. Returns false at the end of the file, or at malformed data.
  bool Next();
  const EventHeader& event_header() const { return event_header_; }

  // Calls visit(event_header, trace_event) with the current event, which is valid until Next.
  template <typename Expected, typename Visitor>
  void Visit(Expected expected, Visitor visit) {
    if (!Decode(expected, event_header_, fields_, visit)) NoteMalformedEvent();
  }

  // Whether any event could not be read.
  bool is_damaged() const { return is_damaged_; }

 private:
  // A running writer may change an open call's entry while the entry is being read. That case does
  // not count as damage.
  void NoteMalformedEvent() { is_damaged_ |= open_calls_read_ == 0 || state_ != State::kInUse; }

  std::string_view NextWritten();
  std::string_view NextOpenCall();
  bool Refill();
  bool ReadWindow(const os::File& file, char* out, size_t size);

  const char* path_;
  State state_ = State::kUnstarted;
  FileHeader header_ = {};
  uint64_t bytes_read_;
  size_t open_calls_read_ = 0;
  char* buffer_ = nullptr;
  std::string_view unread_;
  EventHeader event_header_;
  Decoder fields_{{}};
  bool is_damaged_ = false;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_
