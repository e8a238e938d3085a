#include "tools/cldoctor/diagnosis/facts.h"

#include <map>

#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

const char* NameOfType(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "GPU";
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "CPU";
  return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

size_t Observation::Devices() const {
  size_t count = 0;
  for (const Platform& platform : platforms) count += platform.devices.size();
  return count;
}

size_t Observation::Gpus() const {
  return std::ranges::count_if(
      numbered, [](const ListedDevice& device) { return (device.type & CL_DEVICE_TYPE_GPU) != 0; });
}

size_t Observation::UsableDevices() const {
  size_t count = 0;
  for (const Platform& platform : platforms) {
    count += std::ranges::count_if(platform.devices, &Device::usable);
  }
  return count;
}

std::string Entry::ShortName() const { return NameOfFile(from_manifest ? source : library); }

bool Entry::Matches(std::string_view patterns) const {
  return FilterMatches(patterns, from_manifest ? std::string_view(source) : "", library);
}

Found::Found(const Search& search) : refused(search.refused) {
  std::map<std::string, int> uses;
  for (const Candidate& candidate : search.candidates) {
    const Outcome& outcome = candidate.outcome;
    // An entry counts as sound until one of the tries finds a fault in it.
    const Verdict verdict = outcome.untried() ? Verdict::kOk : outcome.verdict;
    entries.push_back({.source = ToString(candidate.source),
                       .library = ToString(candidate.library),
                       .from_manifest = candidate.from_manifest,
                       .keeps_place = candidate.keeps_place,
                       .is_fallback = candidate.is_fallback,
                       .result = {verdict, ToString(outcome.detail), outcome.cause}});
    ++uses[entries.back().ShortName()];
  }
  for (Entry& entry : entries) {
    const std::string& path = entry.from_manifest ? entry.source : entry.library;
    entry.name = uses[entry.ShortName()] == 1 ? entry.ShortName() : path;
  }
  for (const Place& place : search.places) {
    places.push_back({ToString(place.name), place.state, ToString(place.detail)});
  }
}

}  // namespace switchyard::doctor
