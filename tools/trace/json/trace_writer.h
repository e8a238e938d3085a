// Writes trace events to a Trace Event JSON file. Both cldoctor and the trace layer use it.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_

#include "loader/os/open_file.h"
#include "tools/trace/json/events.h"

namespace switchyard::trace {

// A trace consists of the header, one event on each line, and the footer.
inline constexpr std::string_view kHeader = "{\"traceEvents\":[";
inline constexpr std::string_view kFooter = "\n]}\n";

// A regular file is valid JSON after each batch, even when the disk is full. Output to a pipe is
// valid JSON only after Finish. All writers share one buffer, so only one may exist at a time.
class TraceWriter {
 public:
  // `file` must be an empty file, a pipe, a device, or a valid trace, which the writer continues.
  explicit TraceWriter(const os::File& file);

  template <typename Event>
  void Add(uint32_t process, const EventHeader& event_header, const Event& trace_event) {
    if (!BeginEvent()) return;
    AppendEvent(process, event_header, trace_event, batch_);
    if (batch_.size() >= kBatchBytes) WriteBatch();
  }

  // Object events are not written to the JSON. Only cldoctor's summary uses them.
  void Add(uint32_t /*process*/, const EventHeader& /*event_header*/,
           const ObjectEvent& /*object*/) {}

  void Finish();

  // Whether a write has failed. After a failure, further events are only counted as lost.
  bool failed() const { return failed_; }
  uint64_t events_written() const { return events_written_; }
  uint64_t events_lost() const { return events_lost_; }

 private:
  bool BeginEvent();
  void WriteBatch();

  const os::File& file_;
  JsonText& batch_;
  bool is_regular_;
  bool failed_ = false;
  uint64_t end_ = 0;  // Where the footer starts.
  uint64_t events_in_batch_ = 0;
  uint64_t events_written_ = 0;
  uint64_t events_lost_ = 0;
};

// Keeps the first `size` bytes of a trace, and replaces the rest with the footer.
void TruncateTrace(const os::File& file, uint64_t size);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_
