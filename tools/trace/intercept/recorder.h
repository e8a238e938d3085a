// Takes records from any thread, signal handlers included. Each thread writes through a lane of
// its own, which is a file of records, so none waits for another.

#ifndef SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_
#define SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_

#include "tools/trace/event_files/writer.h"

namespace switchyard::trace {

// Records go to files in `folder` from now on, and the first loss is told on stderr.
void StartRecording(const os::Path& folder);

// The same for a folder that cldoctor has made, whose Tally counts the losses. False, after a
// complaint, if it cannot be used.
bool StartRecordingForDoctor(std::string_view folder);

// Tells cldoctor, or else stderr, that a loader's calls will not be seen.
void ReportSecondLoader();

// Closes this process's files, and lets go of the tally. A later record starts a new file. Gives
// the number of lost records that no tally has counted.
uint64_t CloseEventFiles();

// From now on, what other threads write is dropped. For a process that is ending under them.
void RecordOnly(uint32_t thread);

// This costs no system call in a thread that has recorded.
uint32_t RecordingProcess(uint32_t thread);

struct Lane;

// Room for one record. It holds the thread's lane, so no driver may be called while it lives.
class Reservation {
 public:
  // `held` is a lane that the thread holds already, or null.
  Reservation(Lane* held, uint32_t thread, size_t size);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  // It does nothing if no room was found.
  template <typename Record>
  void Write(uint64_t time, Record& record) const {
    static_assert(kMostBytesOf<Record> <= kLargestTraceEvent);
    if (room_ != nullptr) Commit(Encode({Record::kKind, thread_, time}, record, room_));
  }

 private:
  void Commit(size_t size) const;

  uint32_t thread_;
  Lane* lane_;
  char* room_ = nullptr;
};

// Its strings must be within the limits of records.h.
template <typename Record>
void WriteTraceEvent(uint32_t thread, uint64_t time, Record& record) {
  Reservation(nullptr, thread, kMostBytesOf<Record>).Write(time, record);
}

// Keeps a record of a call in the thread's file until Close, so that a crash or a hang leaves it
// there.
class OpenCall {
 public:
  // The record must fit in kOpenCallBytes.
  template <typename Record>
  OpenCall(const Stamp& stamp, Record& record) : thread_(stamp.thread) {
    if (!HoldPlace()) return;
    Encode(stamp, record, place_);
    LetGoOfLane();
  }
  OpenCall(const OpenCall&) = delete;
  OpenCall& operator=(const OpenCall&) = delete;

  // A program that only asks the same question again and again makes no progress.
  enum class Progress : bool { kNone, kMade };
  void Close(Progress progress) const;

  // Close and then WriteTraceEvent, in less time.
  template <typename Record>
  void CloseWith(uint64_t time, Record& record) const {
    const Reservation reservation(CloseAndKeepLane(Progress::kMade), thread_, kMostBytesOf<Record>);
    reservation.Write(time, record);
  }

 private:
  bool HoldPlace();
  Lane* CloseAndKeepLane(Progress progress) const;
  void LetGoOfLane() const;

  uint32_t thread_;
  Lane* lane_ = nullptr;
  uint32_t generation_ = 0;
  char* place_ = nullptr;
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_INTERCEPT_RECORDER_H_
