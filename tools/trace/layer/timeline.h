// Puts one queue's commands on the host's clock, and on tracks where they do not overlap.

#ifndef SWITCHYARD_TOOLS_TRACE_LAYER_TIMELINE_H_
#define SWITCHYARD_TOOLS_TRACE_LAYER_TIMELINE_H_

#include <cstdint>

#include "tools/trace/event_files/trace_events.h"

namespace switchyard::trace {

// On the device's clock, which has its own zero and drifts.
struct DeviceTimes {
  uint64_t queued;
  uint64_t start;
  uint64_t end;
};

// On the host's.
struct HostTimes {
  uint64_t call_began;
  uint64_t call_ended;
  uint64_t seen_finished;
};

struct Placement {
  uint64_t start;
  uint32_t track;
};

// Few devices can read both clocks at once. But every command was queued while its call ran, and
// ended before it was seen to, which bounds the clocks' difference. The timeline keeps the last
// difference for as long as it fits, so that the gaps between commands are the device's own.
class Timeline {
 public:
  // `device` is in order: queued <= start <= end.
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
