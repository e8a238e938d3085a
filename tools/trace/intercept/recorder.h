// Writes trace events from any thread, and from signal handlers. Each thread gets its own writer
// and event file from a pool, so threads do not wait for each other.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_

#include "tools/trace/event_files/writer.h"

namespace switchyard::trace {

// Starts writing trace events to files in `folder`. The first lost event is reported on stderr.
void StartRecording(const os::Path& folder);

// Like StartRecording, for a folder that cldoctor has made. Lost events are counted in the folder's
// SharedCounters. If the folder cannot be used, this prints the reason and returns false.
bool StartRecordingForDoctor(std::string_view folder);

// Tells cldoctor, or else stderr, that the layer will not see a second loader's calls.
void ReportSecondLoader();

// Closes this process's event files, and unmaps the shared counters. A later trace event starts a
// new file. Returns the number of lost events that were not counted in the shared counters.
uint64_t CloseEventFiles();

// Used when the process exits while other threads still run. From this call on, only `thread` may
// start an event file or make room in one. Other threads' events that need room are dropped.
void RecordOnly(uint32_t thread);

// Returns the process id. This needs no system call in a thread that has already recorded.
uint32_t RecordingProcess(uint32_t thread);

struct PooledWriter;

// Reserves room for one trace event. The object keeps the thread's writer locked, so the driver
// must not be called while the object exists.
class Reservation {
 public:
  // `held` is a writer that the thread has already locked, or null.
  Reservation(PooledWriter* held, uint32_t thread, size_t size);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  // Writes the event. Does nothing if the constructor found no room.
  template <typename Event>
  void Write(uint64_t time, Event& trace_event) const {
    static_assert(kMostBytesOf<Event> <= kLargestTraceEvent);
    if (room_ != nullptr) Commit(Encode({Event::kKind, thread_, time}, trace_event, room_));
  }

 private:
  void Commit(size_t size) const;

  uint32_t thread_;
  PooledWriter* pooled_;
  char* room_ = nullptr;
};

// The event's strings must be within the limits in trace_events.h.
template <typename Event>
void WriteTraceEvent(uint32_t thread, uint64_t time, Event& trace_event) {
  Reservation(nullptr, thread, kMostBytesOf<Event>).Write(time, trace_event);
}

// A call that has not returned yet. An event for the call stays in the thread's event file until
// Close, so after a crash or a hang the file shows which call the thread was in.
class OpenCall {
 public:
  // The encoded event must fit in kOpenCallBytes.
  template <typename Event>
  OpenCall(const EventHeader& event_header, Event& trace_event) : thread_(event_header.thread) {
    if (!LockAndReserveEntry()) return;
    Encode(event_header, trace_event, entry_);
    UnlockWriter();
  }
  OpenCall(const OpenCall&) = delete;
  OpenCall& operator=(const OpenCall&) = delete;

  // Whether the call counts as progress, by which a reader detects a hang. A program that only
  // repeats the same query makes no progress.
  enum class Progress : bool { kNone, kMade };
  void Close(Progress progress) const;

  // Does the same as Close followed by WriteTraceEvent, but is faster.
  template <typename Event>
  void CloseWith(uint64_t time, Event& trace_event) const {
    const Reservation reservation(CloseAndKeepLocked(Progress::kMade), thread_,
                                  kMostBytesOf<Event>);
    reservation.Write(time, trace_event);
  }

 private:
  bool LockAndReserveEntry();
  PooledWriter* CloseAndKeepLocked(Progress progress) const;
  void UnlockWriter() const;

  uint32_t thread_;
  PooledWriter* pooled_ = nullptr;
  uint32_t generation_ = 0;
  char* entry_ = nullptr;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_
