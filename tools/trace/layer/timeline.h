// Converts the times of one queue's commands to the host's clock, and assigns each command to a
// track (a row of the timeline) on which it overlaps no other command.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_TIMELINE_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_TIMELINE_H_

#include <cstdint>

#include "tools/trace/event_files/trace_events.h"

namespace switchyard::trace {

// Times on the device's clock, which has a different origin from the host's clock and drifts.
struct DeviceTimes {
  uint64_t queued;
  uint64_t start;
  uint64_t end;
};

// Times on the host's clock.
struct HostTimes {
  uint64_t call_began;
  uint64_t call_ended;
  uint64_t seen_finished;
};

struct Placement {
  uint64_t start;
  uint32_t track;
};

// Few devices can read both clocks at once, so the offset between the clocks is estimated. Two
// facts bound the offset: a command was queued during its enqueue call, and it ended before the
// layer saw that it had finished. The timeline keeps the previous offset for as long as that offset
// is within the bounds, so that the gaps between commands stay as the device measured them.
class Timeline {
 public:
  // `device` must satisfy queued <= start <= end.
  Placement Place(const DeviceTimes& device, const HostTimes& host);

 private:
  struct Track {
    uint64_t device_end;
    uint64_t host_end;
  };

  int64_t host_minus_device_ = 0;
  bool has_commands_ = false;
  Track tracks_[kMostTracksInQueue] = {};
};

}  // namespace switchyard::trace

#endif  // SWITCHYARD_TOOLS_TRACE_LAYER_TIMELINE_H_
