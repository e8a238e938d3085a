// What the layer records. Each kind of record lists its fields once, for both writing and reading.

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
  // The check's, in tools/check/events/check_events.h.
  kStack,
  kFinding,
  kRepeat,
  kLeak,
  kExit,
  kCallInProgress,
};

// What every record starts with.
struct Stamp {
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

// One is made for every call, so its arrays are left unset past their counts.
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

// A call that had not returned when its process ended. It has only the slot and the arguments, and
// its stamp says when it began.
struct UnfinishedCallEvent : CallEvent {
  static constexpr TraceEventKind kKind = TraceEventKind::kUnfinishedCall;

  // Every call writes one, and it takes no lasting room. So its arguments are copied as they are.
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

  // Of the call that enqueued it.
  uint32_t slot = 0;
  uint32_t calling_thread = 0;
  uint64_t call_began = 0;

  uint32_t queue = 0;   // From 1, in the order in which the process made them.
  uint32_t device = 0;  // From 1, in the order in which the process made queues for them.
  uint32_t track = 0;   // Commands that overlap have different tracks.
  uint64_t start = 0;   // On the host's clock.
  uint64_t duration = 0;
  uint64_t wait = 0;         // From being queued to its start.
  int32_t error = 0;         // If it is not 0, there are no times.
  bool lacks_times = false;  // The driver answers with numbers that are no times.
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

// Written when a track gets its first command.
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
  // Only when it is made.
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
