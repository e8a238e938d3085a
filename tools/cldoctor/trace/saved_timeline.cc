// Parses a saved JSON timeline one event at a time, and rebuilds the summary's totals from it.

#include "tools/cldoctor/trace/saved_timeline.h"

#include <cmath>
#include <filesystem>
#include <fstream>

#include "nlohmann/json.hpp"
#include "tools/cldoctor/system/host.h"

namespace switchyard::doctor {
namespace {

using Json = nlohmann::json;

uint64_t NanosecondsOf(const Json& event) {
  return std::llround(std::max(0.0, event.value("dur", 0.0)) * 1000);
}

// A number that a reader might round is written as a string, in hex.
uint64_t BytesIn(const Json& arguments) {
  const Json bytes = arguments.value("bytes", Json(0));
  return bytes.is_string() ? std::strtoull(bytes.get<std::string>().c_str(), nullptr, 16)
                           : bytes.get<uint64_t>();
}

class TimelineReader {
 public:
  void Add(const Json& event) {
    const std::string category = event.value("cat", "");
    const auto found = event.find("args");
    if (found == event.end()) return;
    const Json& arguments = *found;
    const std::string name = event.value("name", "");
    const auto process = [&]() -> ProcessTotals& {
      return totals_[event.at("pid").get<uint32_t>()];
    };
    if (category == "OpenCL" && arguments.contains("unfinished")) {
      process().unfinished_calls.push_back({name, event.at("tid").get<uint32_t>()});
    } else if (category == "OpenCL") {
      process().AddCall(name, NanosecondsOf(event), arguments.value("error", ""));
    } else if (category == "device") {
      process().AddCommand({.device = DeviceOf(event, arguments),
                            .name = name,
                            .is_kernel = name != arguments.value("command", name),
                            .has_failed = arguments.contains("error"),
                            .lacks_times = arguments.contains("untimed"),
                            .nanoseconds = NanosecondsOf(event),
                            .bytes = BytesIn(arguments)});
    } else if (category == "build") {
      process().AddFailedBuild(arguments.value("device", ""), arguments.value("log", ""));
    } else if (category == "leak") {
      process().leaks[arguments.value("kind", "")] = {arguments.value("count", uint64_t{0}),
                                                      BytesIn(arguments)};
    } else if (category == "__metadata" && name == "process_name") {
      process().name = arguments.value("name", "");
    } else if (category == "__metadata" && name == "thread_name") {
      NameDevice(event, arguments, process());
    }
  }

  Totals Take() { return std::move(totals_); }

 private:
  static std::pair<uint32_t, uint32_t> TrackOf(const Json& event) {
    return {event.at("pid"), event.at("tid")};
  }

  // Returns the number of the command's device. If the timeline does not number its devices, the
  // device is identified by the name of the command's track.
  uint32_t DeviceOf(const Json& event, const Json& arguments) const {
    const auto track = devices_of_tracks_.find(TrackOf(event));
    return arguments.value("device", track != devices_of_tracks_.end() ? track->second : 0U);
  }

  void NameDevice(const Json& event, const Json& arguments, ProcessTotals& process) {
    const std::string track = arguments.value("name", "");
    const size_t colon = track.find(": ");
    if (!track.starts_with("Queue ") || colon == std::string::npos) return;
    const std::string name = track.substr(colon + 2);
    uint32_t number = 1;
    while (process.devices.contains(number) && process.devices[number].name != name) ++number;
    if (!arguments.contains("device")) devices_of_tracks_[TrackOf(event)] = number;
    process.devices[arguments.value("device", number)].name = name;
  }

  Totals totals_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> devices_of_tracks_;
};

}  // namespace

Totals ReadSavedTimeline(const std::string& path) {
  // The events are in an array, which is inside the file's top-level object.
  constexpr int kDepthOfEvents = 2;
  constexpr int kGreatestDepth = 64;
  std::ifstream file(std::filesystem::path(std::u8string(path.begin(), path.end())),
                     std::ios::binary);
  if (!file) throw OwnFailure(fmt::format("cannot read {}: {}", path, LastError()));
  TimelineReader reader;
  const auto take = [&](int depth, Json::parse_event_t step, const Json& value) {
    if (depth > kGreatestDepth)
      throw OwnFailure(path + " is not a timeline: it is nested too deeply");
    if (depth != kDepthOfEvents || step != Json::parse_event_t::object_end) return true;
    reader.Add(value);
    return false;
  };
  try {
    if (!Json::parse(file, take).contains("traceEvents"))
      throw OwnFailure(path + " is not a timeline: it has no traceEvents");
  } catch (const Json::exception& error) {
    throw OwnFailure(fmt::format("{} is not a timeline: {}", path, Head(error.what(), 200)));
  } catch (const std::ios_base::failure&) {
    throw OwnFailure(fmt::format("cannot read {}: {}", path, LastError()));
  }
  return reader.Take();
}

}  // namespace switchyard::doctor
