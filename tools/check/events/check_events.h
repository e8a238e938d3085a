// What the check layer tells cldoctor. The records lie on disk as the trace's do.

#ifndef SWITCHYARD_TOOLS_CHECK_EVENTS_CHECK_EVENTS_H_
#define SWITCHYARD_TOOLS_CHECK_EVENTS_CHECK_EVENTS_H_

#include "tools/check/events/rules.h"
#include "tools/trace/event_files/layout.h"

namespace switchyard::check {

// Set by cldoctor or by the user. The first two are switches, and the third lists rules.
inline constexpr char kBoundsVariable[] = "OCL_CHECK_BOUNDS";
inline constexpr char kAbortVariable[] = "OCL_CHECK_ABORT";
inline constexpr char kIgnoreVariable[] = "OCL_CHECK_IGNORE";
// Set by cldoctor: a folder with a Tally. Without it, the layer prints its own findings.
inline constexpr char kFolderVariable[] = "OCL_CHECK_RECORDS";

inline constexpr size_t kMostFrames = 12;
inline constexpr size_t kMostNotes = 5;
inline constexpr size_t kLongestPath = 4096;
inline constexpr size_t kLongestMessage = 4096;
inline constexpr size_t kLongestNote = 300;  // Also for a subject.

// The return addresses of a call, from the caller of the loader outwards. Other records name it by
// its id, which is a hash of its frames and so is the same in every process.
struct StackEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kStack;

  struct Frame {
    std::string_view module;
    uint64_t offset = 0;
  };

  uint64_t id = 0;
  uint8_t frame_count = 0;
  Frame frames[kMostFrames];

  void Fields(auto& field) {
    field(id);
    field.Count(frame_count, kMostFrames);
    for (size_t index = 0; index < frame_count; ++index)
      field(frames[index].module, frames[index].offset);
  }
};

// Other places in the program that have to do with a call.
struct EncodedNotes {
  struct Note {
    uint64_t stack;
    const char* text;
    size_t size;
  };

  // One is made for every call, so the array is left unset past the count.
  uint8_t count = 0;
  Note notes[kMostNotes];

  void Fields(auto& field) {
    field.Count(count, kMostNotes);
    for (size_t index = 0; index < count; ++index) {
      field(notes[index].stack);
      field.Bytes(notes[index].text, notes[index].size);
    }
  }
};

struct FindingEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kFinding;

  uint64_t id = 0;
  Rule rule = Rule::kNone;
  uint32_t slot = 0;
  int32_t returned = 0;  // The error that the program got, if any.
  uint64_t stack = 0;
  bool is_consequence = false;  // It follows from an earlier failure.
  std::string_view subject;     // Such as "blur, 0", for clSetKernelArg(blur, 0).
  std::string_view message;
  std::string_view log;
  EncodedNotes notes;

  void Fields(auto& field) {
    field(id, rule, slot, returned, stack, is_consequence, subject, message, log);
    notes.Fields(field);
  }
};

// The finding with that id has happened so many more times.
struct RepeatEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kRepeat;

  uint64_t id = 0;
  uint64_t count = 0;

  void Fields(auto& field) { field(id, count); }
};

// Objects from one place that the program held as it exited. A destructor that runs later and
// releases one adds a negative count.
struct LeakEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kLeak;

  uint64_t stack = 0;
  uint32_t slot = 0;
  std::string_view noun;
  int64_t count = 0;
  int64_t bytes = 0;

  void Fields(auto& field) { field(stack, slot, noun, count, bytes); }
};

// The process is ending, by exit or because the layer aborts it.
struct ExitEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kExit;

  bool is_abort = false;
  uint64_t unguarded_launches = 0;  // Those with a buffer that --bounds could not guard.
  uint64_t dropped_findings = 0;    // Past the limit.

  void Fields(auto& field) { field(is_abort, unguarded_launches, dropped_findings); }
};

// An open call. Its stamp says when it began, and its notes what it waits for.
struct CallInProgressEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kCallInProgress;

  uint32_t slot = 0;
  uint64_t stack = 0;
  std::string_view kernel;
  EncodedNotes notes;

  void Fields(auto& field) {
    field(slot, kernel);
    field.Word(stack);
    notes.Fields(field);
  }
};

// A number takes up to 10 bytes, and a size 2.
static_assert(64 + (kMostNotes + 1) * (12 + kLongestNote) <= trace::kOpenCallBytes);

using CheckLayerEvents = trace::TraceEventTypes<StackEvent, FindingEvent, RepeatEvent, LeakEvent,
                                                ExitEvent, CallInProgressEvent>;

}  // namespace switchyard::check

namespace switchyard::trace {

template <>
inline constexpr size_t kMostBytesOf<check::StackEvent> =
    kMostFixedBytes + check::kMostFrames * check::kLongestPath;
template <>
inline constexpr size_t kMostBytesOf<check::FindingEvent> =
    kMostFixedBytes + (check::kMostNotes + 1) * check::kLongestNote + check::kLongestMessage +
    kLongestBuildLog;

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_CHECK_EVENTS_CHECK_EVENTS_H_
