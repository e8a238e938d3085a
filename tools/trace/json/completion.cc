#include "tools/trace/json/completion.h"

#include "loader/os/threads.h"
#include "tools/trace/event_files/reader.h"
#include "tools/trace/json/trace_writer.h"

namespace switchyard::trace {
namespace {

constexpr char kUnwritable[] = "cannot be written";

// A file in the folder of records. It is there while a file of records is being appended, and says
// how to undo that.
constexpr std::string_view kUndoName = "undo";

struct Undo {
  uint64_t end_of_events;
  char records_name[64];
};

constinit char reader_buffer[TraceEventReader::kLargestBuffer] = {};

bool Holds(const os::File& file, uint64_t offset, std::string_view expected) {
  char found[kHeader.size()];
  return file.ReadAt(offset, found, expected.size()) &&
         std::string_view(found, expected.size()) == expected;
}

// The records are marked as used last. Until then, their events may be half written.
void UndoWhatWasCutOff(const os::File& trace, const os::Path& folder) {
  const os::Path undo_path = os::PathIn(folder.view(), kUndoName);
  Undo undo = {};
  if (os::File(undo_path.c_str(), os::File::Mode::kRead).ReadAt(0, &undo, sizeof(undo))) {
    const std::string_view name(undo.records_name,
                                strnlen(undo.records_name, sizeof(undo.records_name)));
    const os::Path records = os::PathIn(folder.view(), name);
    if (TraceEventReader(records.c_str()).state() == TraceEventReader::State::kEnded &&
        undo.end_of_events < trace.Size() && Holds(trace, 0, kHeader)) {
      CutTrace(trace, undo.end_of_events);
    }
  }
  os::RemoveFile(undo_path.c_str());
}

// Locks the file, and leaves it a whole trace. Gives what is wrong with it, or null.
const char* Claim(const os::File& trace, const os::Path& folder) {
  if (!trace.opened()) return "cannot be opened";
  if (!trace.IsRegular()) return "is not a regular file";
  trace.Lock();
  UndoWhatWasCutOff(trace, folder);
  const uint64_t size = trace.Size();
  if (size == 0) return TraceWriter(trace).failed() ? kUnwritable : nullptr;
  const bool is_trace = Holds(trace, 0, kHeader) && Holds(trace, size - kFooter.size(), kFooter);
  return is_trace ? nullptr : "holds something other than a trace";
}

// A file is without its header for only a moment, unless its writer was killed in that moment.
bool WasBegunLongAgo(std::string_view name) {
  constexpr uint64_t kMinute = 60'000'000'000;
  TakeUntil(name, '-');
  uint64_t begun = 0;
  for (const char digit : TakeUntil(name, '-')) begun = begun * 10 + (digit - '0');
  // A time in the future, from before a restart, wraps around.
  return os::Nanoseconds() - begun > kMinute;
}

class Completer {
 public:
  Completer(const os::File& trace, const os::Path& folder) : trace_(trace), folder_(folder) {}

  void Take(std::string_view name) {
    const bool holds_records =
        EndsWith(name, kFileEnding) && name.size() < sizeof(Undo::records_name);
    if (!holds_records || completion_.fault != nullptr) return;
    const os::Path path = os::PathIn(folder_.view(), name);
    TraceEventReader reader(path.c_str());
    switch (reader.state()) {
      case TraceEventReader::State::kEnded:
        return Move(reader, name, path);
      case TraceEventReader::State::kInUse:
        ++completion_.files_in_use;
        return;
      case TraceEventReader::State::kUnstarted:
        if (WasBegunLongAgo(name)) os::RemoveFile(path.c_str());
        return;
      case TraceEventReader::State::kUsed:
        return os::RemoveFile(path.c_str());
      case TraceEventReader::State::kForeign:
        ++completion_.files_of_other_versions;
        return;
    }
  }

  const Completion& completion() const { return completion_; }

 private:
  bool WriteUndo(std::string_view name) const {
    Undo undo = {.end_of_events = trace_.Size() - kFooter.size()};
    std::memcpy(undo.records_name, name.data(), name.size());
    return os::File(os::PathIn(folder_.view(), kUndoName).c_str(), os::File::Mode::kReplace)
        .WriteAt(0, {reinterpret_cast<const char*>(&undo), sizeof(undo)});
  }

  bool Append(TraceEventReader& reader, uint64_t& events) const {
    TraceWriter writer(trace_);
    reader.UseBuffer(reader_buffer);
    while (!writer.failed() && reader.Next()) {
      reader.Visit(TraceLayerEvents(), [&](const Stamp& stamp, const auto& record) {
        writer.Add(reader.process(), stamp, record);
      });
    }
    writer.Finish();
    events = writer.events_written();
    return !writer.failed();
  }

  static bool MarkUsed(const os::Path& path) {
    return os::File(path.c_str(), os::File::Mode::kUpdate)
        .WriteAt(0, {reinterpret_cast<const char*>(&kMagicOfUsed), sizeof(kMagicOfUsed)});
  }

  void Move(TraceEventReader& reader, std::string_view name, const os::Path& path) {
    uint64_t events = 0;
    if (WriteUndo(name) && Append(reader, events) && MarkUsed(path)) {
      os::RemoveFile(path.c_str());
      completion_.events_added += events;
      if (reader.is_damaged()) ++completion_.files_damaged;
    } else {
      completion_.fault = kUnwritable;
    }
    UndoWhatWasCutOff(trace_, folder_);
  }

  const os::File& trace_;
  const os::Path& folder_;
  Completion completion_;
};

}  // namespace

os::Path FolderOfEventFiles(const os::Path& trace) {
  os::Path folder = trace;
  folder.Append(kFolderEnding);
  if (folder.overflowed()) folder.Clear();
  return folder;
}

const char* PrepareTrace(const char* path, os::Path& resolved) {
  const os::File trace(path, os::File::Mode::kUpdateOrCreate);
  if (trace.IsRegular() &&
      (!os::Resolve(path, resolved) || FolderOfEventFiles(resolved).size() == 0))
    return "has too long a path";
  return Claim(trace, FolderOfEventFiles(resolved));
}

Completion CompleteTrace(const os::Path& trace_path) {
  const os::Path folder = FolderOfEventFiles(trace_path);
  const os::File trace(trace_path.c_str(), os::File::Mode::kUpdateOrCreate);
  if (const char* fault = Claim(trace, folder)) return {fault};
  Completer completer(trace, folder);
  os::ListFolderWithoutHeap(
      folder.c_str(),
      [](std::string_view name, void* self) { static_cast<Completer*>(self)->Take(name); },
      &completer);
  os::RemoveFolder(folder.c_str());
  return completer.completion();
}

}  // namespace switchyard::trace
