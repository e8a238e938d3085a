#include "tools/trace/trace_file.h"

#include "loader/base/strings.h"
#include "tools/trace/system.h"

namespace switchyard::trace {
namespace {

constexpr auto kFooterSize = static_cast<int64_t>(kFooter.size());

bool Holds(const LockedFile& file, int64_t offset, std::string_view expected) {
  char found[kHeader.size()];
  return offset >= 0 && file.ReadAt(offset, found, expected.size()) &&
         std::string_view(found, expected.size()) == expected;
}

const char* Prepare() {
  const LockedFile file;
  const int64_t size = file.Size();
  if (size <= 0) {
    return file.WriteAt(0, Format("%%", {kHeader, kFooter})) ? nullptr : "cannot be written";
  }
  const bool is_trace = Holds(file, 0, kHeader) && Holds(file, size - kFooterSize, kFooter);
  return is_trace ? nullptr : "holds something other than a trace";
}

}  // namespace

const char* OpenTrace(const char* path) {
  if (!OpenFile(path)) return "cannot be opened";
  const char* fault = Prepare();
  if (fault != nullptr) CloseFile();
  return fault;
}

void AppendEvent(const Text& event) {
  const Text record = Format(",\n%%", {event, kFooter});
  if (event.failed() || record.failed()) return;
  const LockedFile file;
  const int64_t end = file.Size() - kFooterSize;
  if (end < static_cast<int64_t>(kHeader.size())) return;
  std::string_view text = record;
  if (end == static_cast<int64_t>(kHeader.size())) text = Tail(text, 1);
  if (!file.WriteAt(end, text)) {
    // The disk is full. The events so far stay readable.
    file.WriteAt(end, kFooter);
    file.Truncate(end + kFooterSize);
  }
}

void CloseTrace() { CloseFile(); }

}  // namespace switchyard::trace
