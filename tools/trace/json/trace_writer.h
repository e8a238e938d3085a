// The converter from records to a Trace Event file, for both cldoctor and the layer.

#ifndef SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_
#define SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_

#include "loader/os/open_file.h"
#include "tools/trace/json/events.h"

namespace switchyard::trace {

// Between these is one event a line.
inline constexpr std::string_view kHeader = "{\"traceEvents\":[";
inline constexpr std::string_view kFooter = "\n]}\n";

// A regular file is valid JSON after each batch, also once the disk is full. A pipe is at the end.
// Only one of these may live at a time.
class TraceWriter {
 public:
  // `file` is empty, a pipe or a device, or holds a whole trace that this continues.
  explicit TraceWriter(const os::File& file);

  template <typename Record>
  void Add(uint32_t process, const Stamp& stamp, const Record& record) {
    if (!BeginEvent()) return;
    AppendEvent(process, stamp, record, batch_);
    if (batch_.size() >= kBatchBytes) WriteBatch();
  }

  // Objects are only for the summary.
  void Add(uint32_t /*process*/, const Stamp& /*stamp*/, const ObjectEvent& /*object*/) {}

  void Finish();

  // Whether the file has refused a write. Events are only counted from then on.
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

// Drops all that follows the first `size` bytes of a trace, and ends it there.
void CutTrace(const os::File& file, uint64_t size);

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_JSON_TRACE_WRITER_H_
