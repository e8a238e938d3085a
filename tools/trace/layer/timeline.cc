// Estimates the offset between the device's clock and the host's, and puts each command on the
// first track that is free when the command starts.

#include "tools/trace/layer/timeline.h"

#include <algorithm>

namespace switchyard::trace {

Placement Timeline::Place(const DeviceTimes& device, const HostTimes& host) {
  const auto difference = [](uint64_t on_host, uint64_t on_device) {
    return static_cast<int64_t>(on_host - on_device);
  };
  const int64_t least = difference(host.call_began, device.queued);
  const int64_t most = std::min(difference(host.call_ended, device.queued),
                                difference(host.seen_finished, device.end));
  host_minus_device_ = has_commands_ ? std::max(least, std::min(host_minus_device_, most)) : least;

  // If every track is busy, the command is put on the last track, where it overlaps another.
  uint32_t number = 0;
  while (number + 1 < kMostTracksInQueue && tracks_[number].device_end > device.start) ++number;
  Track& track = tracks_[number];
  uint64_t start = device.start + static_cast<uint64_t>(host_minus_device_);
  // A change in the clock offset must not create an overlap that the device did not have.
  if (track.device_end <= device.start) start = std::max(start, track.host_end);
  track.device_end = std::max(track.device_end, device.end);
  track.host_end = std::max(track.host_end, start + (device.end - device.start));
  has_commands_ = true;
  return {start, number};
}

}  // namespace switchyard::trace
