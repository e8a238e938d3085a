// Writes a JSON trace in batches. In a regular file each batch overwrites the previous footer and
// ends with a new one, which keeps the file valid JSON.

#include "tools/trace/json/trace_writer.h"

namespace switchyard::trace {
namespace {

constinit JsonText shared_batch;

}  // namespace

TraceWriter::TraceWriter(const os::File& file)
    : file_(file), batch_(shared_batch), is_regular_(file.IsRegular()) {
  batch_.Clear();
  const uint64_t size = is_regular_ ? file.Size() : 0;
  if (size != 0) {
    end_ = size - kFooter.size();
  } else {
    batch_.Append(kHeader);
    // For a pipe the header waits for the first batch. Otherwise anything that the program prints
    // to the same pipe would end up inside the trace.
    if (is_regular_) WriteBatch();
  }
}

bool TraceWriter::BeginEvent() {
  if (failed_) {
    ++events_lost_;
    return false;
  }
  const bool is_first = end_ + batch_.size() == kHeader.size();
  batch_.Append(is_first ? "\n" : ",\n");
  ++events_in_batch_;
  return true;
}

void TraceWriter::WriteBatch() {
  const size_t size = batch_.size();
  if (is_regular_) batch_.Append(kFooter);
  failed_ = is_regular_ ? !file_.WriteAt(end_, batch_.view()) : !file_.WriteToStream(batch_.view());
  if (failed_) {
    events_lost_ += events_in_batch_;
    if (is_regular_) TruncateTrace(file_, end_);
  } else {
    events_written_ += events_in_batch_;
    end_ += size;
  }
  events_in_batch_ = 0;
  batch_.Clear();
}

void TraceWriter::Finish() {
  if (failed_) return;
  if (!is_regular_) batch_.Append(kFooter);
  if (batch_.size() != 0) WriteBatch();
}

// The footer is written where an earlier footer was, so the write needs no new disk space.
void TruncateTrace(const os::File& file, uint64_t size) {
  if (size < kHeader.size()) return file.Truncate(0);
  file.WriteAt(size, kFooter);
  file.Truncate(size + kFooter.size());
}

}  // namespace switchyard::trace
