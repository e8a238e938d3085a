// Defines the trace events that the trace layer records. Each kind of event lists its fields once,
// in a function Fields that serves both the encoder and the decoder. A field called `slot` is the
// index of an OpenCL function in the dispatch table.

#ifndef SWITCHYARD_TOOLS_TRACE_EVENT_FILES_TRACE_EVENTS_H_
#define SWITCHYARD_TOOLS_TRACE_EVENT_FILES_TRACE_EVENTS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace switchyard::trace {

// docs/tracing.md lists these limits.
inline constexpr size_t kLongestString = 1024;
inline constexpr size_t kLongestList = 64;
inline constexpr size_t kLongestBuildLog = size_t{64} * 1024;
inline constexpr size_t kMostTracksInQueue = 32;

inline constexpr size_t kMostArguments = 15;
inline constexpr size_t kMostDetails = 8;
inline constexpr size_t kMostDimensions = 3;

enum class TraceEventKind : uint8_t {
  kCall,
  kUnfinishedCall,
  kCommand,
  kTrack,
  kObject,
  kBuildLog,
  // The check layer's events, defined in tools/check/events/check_events.h.
  kStack,
  kFinding,
  kRepeat,
  kLeak,
  kExit,
  kCallInProgress,
};

// The fields with which every trace event starts.
struct EventHeader {
  TraceEventKind kind = TraceEventKind::kCall;
  uint32_t thread = 0;
  uint64_t time = 0;  // In nanoseconds, as are all times here. For a call, when it returned.

  void Fields(auto& field) { field(kind, thread, time); }
};

// What an argument points to: a string, or an array of numbers.
struct Detail {
  uint8_t parameter;
  uint8_t item_size;
  const char* bytes;
  size_t size;
};

// A call that has returned. One such event is built for every call, so to save time the array items
// past `argument_count` and `detail_count` are left uninitialised.
struct CallEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kCall;

  uint32_t slot = 0;
  uint64_t duration = 0;
  int32_t error = 0;
  uint64_t result = 0;
  bool is_timed = false;  // Whether a CommandTimesEvent is to follow.
  uint8_t argument_count = 0;
  uint8_t detail_count = 0;
  uint64_t arguments[kMostArguments];
  Detail details[kMostDetails];

  void Fields(auto& field) {
    field(slot, duration, error, result, is_timed);
    field.Count(argument_count, kMostArguments);
    for (size_t index = 0; index < argument_count; ++index) field(arguments[index]);
    field.Count(detail_count, kMostDetails);
    for (size_t index = 0; index < detail_count; ++index) {
      Detail& detail = details[index];
      field(detail.parameter, detail.item_size);
      field.Bytes(detail.bytes, detail.size);
    }
  }
};

// A call that had not returned when its process ended. Only the slot and the arguments are stored,
// and the time in its header is when the call began.
struct UnfinishedCallEvent : CallEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kUnfinishedCall;

  // Every call writes this event, which is erased when the call returns. Speed matters more than
  // size here, so the arguments are stored as plain 64-bit words.
  void Fields(auto& field) {
    field(slot);
    field.Count(argument_count, kMostArguments);
    for (size_t index = 0; index < argument_count; ++index) field.Word(arguments[index]);
  }
};

struct WorkSize {
  uint8_t dimensions = 0;
  uint64_t items[kMostDimensions] = {};

  void Fields(auto& field) {
    field.Count(dimensions, kMostDimensions);
    for (size_t index = 0; index < dimensions; ++index) field(items[index]);
  }
};

// A command that a device has finished.
struct CommandTimesEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kCommand;

  // These three describe the call that enqueued the command.
  uint32_t slot = 0;
  uint32_t calling_thread = 0;
  uint64_t call_began = 0;

  uint32_t queue = 0;   // Queues are numbered from 1, in the order of their creation.
  uint32_t device = 0;  // Devices are numbered from 1, in the order of their first queues.
  uint32_t track = 0;   // Commands that overlap have different tracks.
  uint64_t start = 0;   // On the host's clock.
  uint64_t duration = 0;
  uint64_t wait = 0;         // The time from when the command was queued until it started.
  int32_t error = 0;         // A command with an error has no times.
  bool lacks_times = false;  // The driver's profiling values are not real times.
  uint64_t bytes = 0;
  WorkSize global_size;
  WorkSize local_size;
  std::string_view kernel;

  void Fields(auto& field) {
    field(slot, calling_thread, call_began, queue, device, track, start, duration, wait, error,
          lacks_times, bytes, kernel);
    global_size.Fields(field);
    local_size.Fields(field);
  }
};

// Names a track, which is one row of a queue's commands in the timeline. The event is written when
// the track gets its first command.
struct TrackEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kTrack;

  uint32_t queue = 0;
  uint32_t track = 0;
  uint32_t device = 0;
  std::string_view device_name;

  void Fields(auto& field) { field(queue, track, device, device_name); }
};

// A change in the program's own references to an object.
struct ObjectEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kObject;
  enum class Change : uint8_t { kMade, kRetained, kReleased };

  Change change = Change::kMade;
  uint64_t handle = 0;
  // These two are set only for kMade. `noun` is the kind of object, such as "buffer".
  std::string_view noun;
  uint64_t bytes = 0;

  void Fields(auto& field) { field(change, handle, noun, bytes); }
};

// Why a program did not build for one device.
struct BuildLogEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kBuildLog;

  uint64_t program = 0;
  std::string_view device;
  std::string_view log;

  void Fields(auto& field) { field(program, device, log); }
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_EVENT_FILES_TRACE_EVENTS_H_
