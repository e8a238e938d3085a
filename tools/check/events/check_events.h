// Defines the trace events that the check layer writes for cldoctor, and the variables that
// configure the layer. The event files have the same binary layout as those of the trace layer.
//
// In these events, `slot` is the index of an OpenCL function in the dispatch table, and `stack` is
// the id of a StackEvent.

#ifndef SWITCHYARD_TOOLS_CHECK_EVENTS_CHECK_EVENTS_H_
#define SWITCHYARD_TOOLS_CHECK_EVENTS_CHECK_EVENTS_H_

#include "tools/check/events/rules.h"
#include "tools/trace/event_files/layout.h"

namespace switchyard::check {

// Set by cldoctor or by the user. The first two are switches, and the third lists rules.
inline constexpr char kBoundsVariable[] = "OCL_CHECK_BOUNDS";
inline constexpr char kAbortVariable[] = "OCL_CHECK_ABORT";
inline constexpr char kIgnoreVariable[] = "OCL_CHECK_IGNORE";
// Set by cldoctor: the folder for the event files, which also holds the file of shared counters. If
// this variable is not set, the layer prints its findings itself.
inline constexpr char kFolderVariable[] = "OCL_CHECK_RECORDS";

inline constexpr size_t kMostFrames = 12;
inline constexpr size_t kMostNotes = 5;
inline constexpr size_t kLongestPath = 4096;
inline constexpr size_t kLongestMessage = 4096;
inline constexpr size_t kLongestNote = 300;  // Also limits FindingEvent::subject.

// The return addresses of a call, from the caller of the loader outwards. Other trace events refer
// to a stack by its id. The id is a hash of the frames, and so is the same in every process.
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

// The notes of a finding or of a call in progress. Each points to a related call in the program.
struct EncodedNotes {
  struct Note {
    uint64_t stack;
    const char* text;
    size_t size;
  };

  // Every call constructs an EncodedNotes, so the array is left uninitialised past `count`.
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
  bool is_consequence = false;  // The finding follows from an earlier failure.
  std::string_view subject;     // Such as "blur, 0", for clSetKernelArg(blur, 0).
  std::string_view message;
  std::string_view log;
  EncodedNotes notes;

  void Fields(auto& field) {
    field(id, rule, slot, returned, stack, is_consequence, subject, message, log);
    notes.Fields(field);
  }
};

// The finding with this `id` has happened `count` more times.
struct RepeatEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kRepeat;

  uint64_t id = 0;
  uint64_t count = 0;

  void Fields(auto& field) { field(id, count); }
};

// The objects from one call site that the program still held when it exited. If a destructor runs
// later and releases one of them, the layer writes another LeakEvent with a negative count.
struct LeakEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kLeak;

  uint64_t stack = 0;
  uint32_t slot = 0;
  std::string_view noun;
  int64_t count = 0;
  int64_t bytes = 0;

  void Fields(auto& field) { field(stack, slot, noun, count, bytes); }
};

// The process is exiting, or the layer is about to abort it.
struct ExitEvent {
  static constexpr trace::TraceEventKind kKind = trace::TraceEventKind::kExit;

  bool is_abort = false;
  uint64_t unguarded_launches = 0;  // Launches with a buffer that --bounds could not guard.
  uint64_t dropped_findings = 0;    // Findings that exceeded the limit for one process.

  void Fields(auto& field) { field(is_abort, unguarded_launches, dropped_findings); }
};

// A call that has not returned yet. The event's time is when the call began, and the notes say what
// the call waits for.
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

// The largest CallInProgressEvent must fit the space for an open call. An encoded number takes up
// to 10 bytes, and the size of a text takes 2.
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
