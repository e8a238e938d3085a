// Reads one file of records, in the order in which they were written, and then its open calls.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_

#include "loader/os/open_file.h"
#include "tools/trace/event_files/layout.h"

namespace switchyard::trace {

// It keeps no file open, so that a program with any number of threads can be read at once.
class TraceEventReader {
 public:
  enum class State : uint8_t {
    kEnded,      // Its writer has closed it, or has died.
    kInUse,      // What is there so far can be read.
    kUnstarted,  // It has no header yet, or its writer died before it had.
    kUsed,       // Its records are in the trace already.
    kForeign,    // Of another version.
  };

  // `path` must outlive this. To follow a file that grows, give `start` an earlier reader's end().
  explicit TraceEventReader(const char* path, uint64_t start = 0);

  State state() const { return state_; }
  uint32_t process() const { return header_.process; }
  uint32_t process_token() const { return header_.process_token; }
  std::string_view process_name() const {
    return {header_.process_name, strnlen(header_.process_name, sizeof(header_.process_name))};
  }
  uint64_t progress() const { return header_.progress; }
  uint64_t end() const { return header_.written; }

  // Gives it the memory that it needs before Next, of at least BufferSize().
  static constexpr size_t kLargestBuffer = kLargestTraceEvent + kWindowBytes;
  size_t BufferSize() const;
  void UseBuffer(char* buffer) { buffer_ = buffer; }

  // Moves to the next record. False at the end, or where the file makes no sense.
  bool Next();
  const Stamp& stamp() const { return stamp_; }

  // Calls visit(stamp, record) with the current record, which is good until Next.
  template <typename Expected, typename Visitor>
  void Visit(Expected expected, Visitor visit) {
    if (!Decode(expected, stamp_, fields_, visit)) NoteNonsense();
  }

  // Whether any record could not be read.
  bool is_damaged() const { return is_damaged_; }

 private:
  // A writer that still runs may change an open call as it is read.
  void NoteNonsense() { is_damaged_ |= open_calls_read_ == 0 || state_ != State::kInUse; }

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
  Stamp stamp_;
  Decoder fields_{{}};
  bool is_damaged_ = false;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_READER_H_
