// Merges event files into a JSON trace, while holding a lock on the trace. An undo file lets a
// later merge repair the trace if a process is killed in the middle of a merge.

#include "tools/trace/json/completion.h"

#include "loader/os/threads.h"
#include "tools/trace/event_files/reader.h"
#include "tools/trace/json/trace_writer.h"

namespace switchyard::trace {
namespace {

constexpr char kUnwritable[] = "cannot be written";

// The name of the undo file, which is in the folder of event files. It exists while an event file
// is being appended to the trace, and names that file and the earlier end of the trace's events.
constexpr std::string_view kUndoName = "undo";

struct Undo {
  uint64_t end_of_events;
  char event_file_name[64];
};

constinit char reader_buffer[TraceEventReader::kLargestBuffer] = {};

bool HasBytesAt(const os::File& file, uint64_t offset, std::string_view expected) {
  char found[kHeader.size()];
  return file.ReadAt(offset, found, expected.size()) &&
         std::string_view(found, expected.size()) == expected;
}

// Marking an event file as merged is the last step of a merge. If the undo file names an event file
// without that mark, its events may be only partly in the trace, so they are removed again.
void RollBackInterruptedMerge(const os::File& trace, const os::Path& folder) {
  const os::Path undo_path = os::PathIn(folder.view(), kUndoName);
  Undo undo = {};
  if (os::File(undo_path.c_str(), os::File::Mode::kRead).ReadAt(0, &undo, sizeof(undo))) {
    const std::string_view name(undo.event_file_name,
                                strnlen(undo.event_file_name, sizeof(undo.event_file_name)));
    const os::Path event_file = os::PathIn(folder.view(), name);
    if (TraceEventReader(event_file.c_str()).state() == TraceEventReader::State::kEnded &&
        undo.end_of_events < trace.Size() && HasBytesAt(trace, 0, kHeader)) {
      TruncateTrace(trace, undo.end_of_events);
    }
  }
  os::RemoveFile(undo_path.c_str());
}

// Locks the file and makes sure that it holds a valid trace. Returns an error message, or null.
const char* LockAndValidate(const os::File& trace, const os::Path& folder) {
  if (!trace.opened()) return "cannot be opened";
  if (!trace.IsRegular()) return "is not a regular file";
  trace.Lock();
  RollBackInterruptedMerge(trace, folder);
  const uint64_t size = trace.Size();
  if (size == 0) return TraceWriter(trace).failed() ? kUnwritable : nullptr;
  const bool is_trace =
      HasBytesAt(trace, 0, kHeader) && HasBytesAt(trace, size - kFooter.size(), kFooter);
  return is_trace ? nullptr : "holds something other than a trace";
}

// Whether the time in an event file's name is over a minute ago. A new file lacks its header for
// only a moment, so an old file with no header was left by a writer that was killed.
bool WasCreatedLongAgo(std::string_view name) {
  constexpr uint64_t kMinute = 60'000'000'000;
  TakeUntil(name, '-');
  uint64_t begun = 0;
  for (const char digit : TakeUntil(name, '-')) begun = begun * 10 + (digit - '0');
  // A time from before the machine restarted may be in the future. The difference then wraps
  // around, so the file counts as old.
  return os::Nanoseconds() - begun > kMinute;
}

class EventFileMerger {
 public:
  EventFileMerger(const os::File& trace, const os::Path& folder) : trace_(trace), folder_(folder) {}

  void HandleFile(std::string_view name) {
    const bool is_event_file =
        EndsWith(name, kFileSuffix) && name.size() < sizeof(Undo::event_file_name);
    if (!is_event_file || completion_.fault != nullptr) return;
    const os::Path path = os::PathIn(folder_.view(), name);
    TraceEventReader reader(path.c_str());
    switch (reader.state()) {
      case TraceEventReader::State::kEnded:
        return Merge(reader, name, path);
      case TraceEventReader::State::kInUse:
        ++completion_.files_in_use;
        return;
      case TraceEventReader::State::kUnstarted:
        if (WasCreatedLongAgo(name)) os::RemoveFile(path.c_str());
        return;
      case TraceEventReader::State::kMerged:
        return os::RemoveFile(path.c_str());
      case TraceEventReader::State::kOtherVersion:
        ++completion_.files_of_other_versions;
        return;
    }
  }

  const Completion& completion() const { return completion_; }

 private:
  bool WriteUndo(std::string_view name) const {
    Undo undo = {.end_of_events = trace_.Size() - kFooter.size()};
    std::memcpy(undo.event_file_name, name.data(), name.size());
    return os::File(os::PathIn(folder_.view(), kUndoName).c_str(), os::File::Mode::kReplace)
        .WriteAt(0, {reinterpret_cast<const char*>(&undo), sizeof(undo)});
  }

  bool Append(TraceEventReader& reader, uint64_t& events) const {
    TraceWriter writer(trace_);
    reader.UseBuffer(reader_buffer);
    while (!writer.failed() && reader.Next()) {
      reader.Visit(TraceLayerEvents(),
                   [&](const EventHeader& event_header, const auto& trace_event) {
                     writer.Add(reader.process(), event_header, trace_event);
                   });
    }
    writer.Finish();
    events = writer.events_written();
    return !writer.failed();
  }

  static bool MarkMerged(const os::Path& path) {
    return os::File(path.c_str(), os::File::Mode::kUpdate)
        .WriteAt(0, {reinterpret_cast<const char*>(&kMagicOfMerged), sizeof(kMagicOfMerged)});
  }

  void Merge(TraceEventReader& reader, std::string_view name, const os::Path& path) {
    uint64_t events = 0;
    if (WriteUndo(name) && Append(reader, events) && MarkMerged(path)) {
      os::RemoveFile(path.c_str());
      completion_.events_added += events;
      if (reader.is_damaged()) ++completion_.files_damaged;
    } else {
      completion_.fault = kUnwritable;
    }
    RollBackInterruptedMerge(trace_, folder_);
  }

  const os::File& trace_;
  const os::Path& folder_;
  Completion completion_;
};

}  // namespace

os::Path FolderOfEventFiles(const os::Path& trace) {
  os::Path folder = trace;
  folder.Append(kFolderSuffix);
  if (folder.overflowed()) folder.Clear();
  return folder;
}

const char* PrepareTrace(const char* path, os::Path& resolved) {
  const os::File trace(path, os::File::Mode::kUpdateOrCreate);
  if (trace.IsRegular() &&
      (!os::Resolve(path, resolved) || FolderOfEventFiles(resolved).size() == 0))
    return "has too long a path";
  return LockAndValidate(trace, FolderOfEventFiles(resolved));
}

Completion CompleteTrace(const os::Path& trace_path) {
  const os::Path folder = FolderOfEventFiles(trace_path);
  const os::File trace(trace_path.c_str(), os::File::Mode::kUpdateOrCreate);
  if (const char* fault = LockAndValidate(trace, folder)) return {fault};
  EventFileMerger merger(trace, folder);
  os::ListFolderWithoutHeap(
      folder.c_str(),
      [](std::string_view name, void* self) {
        static_cast<EventFileMerger*>(self)->HandleFile(name);
      },
      &merger);
  os::RemoveFolder(folder.c_str());
  return merger.completion();
}

}  // namespace switchyard::trace
