// Implements the small queries and formatting on a diagnosis's results, and converts the loader's
// search results into cldoctor's entries.

#include "tools/cldoctor/diagnosis/facts.h"

#include <map>

#include "tools/cldoctor/system/files.h"

namespace switchyard::doctor {

const char* NameOfType(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return "GPU";
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return "CPU";
  return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "other";
}

std::string NumberByType(const std::vector<ListedDevice>& devices, size_t position) {
  TypeCounts earlier;
  for (size_t index = 0; index < position; ++index) earlier.Add(devices[index].type);
  std::string name = NameOfType(devices[position].type);
  std::ranges::transform(name, name.begin(), Lower);
  const DeviceTerm term = ParseDeviceTerm(name);
  if (term.kind != DeviceTerm::Kind::kType) return {};
  return fmt::format("{}:{}", name, earlier.of_type[term.type_index]);
}

bool ChoosesAny(const std::vector<ListedDevice>& devices, std::string_view terms) {
  NodeInfo node;
  for (const ListedDevice& device : devices) node.devices.Add(device.type);
  TypeCounts earlier;
  for (const ListedDevice& device : devices) {
    const DeviceProperties properties = {
        device.platform_number, device.number, device.type, device.name, device.ids, earlier};
    if (PreferenceFor(properties, node, terms) != kHidden) return true;
    earlier.Add(device.type);
  }
  return false;
}

std::string FormatPciAddress(const HardwareIds& ids) {
  const uint64_t address = ids.pci_address;
  if (address == HardwareIds::kNoPciAddress) return {};
  return fmt::format("{:04x}:{:02x}:{:02x}.{:x}", address >> 16, address >> 8 & 0xff,
                     address >> 3 & 0x1f, address & 7);
}

std::string FormatUuid(const HardwareIds& ids) {
  if (!ids.has_uuid()) return {};
  std::string text = fmt::format("{:016x}{:016x}", ids.uuid[0], ids.uuid[1]);
  for (const size_t position : {8, 13, 18, 23}) text.insert(position, "-");
  return text;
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
    // An entry has the status kOk until a test run finds a fault in it.
    const LoadStatus status = outcome.untried() ? LoadStatus::kOk : outcome.status;
    entries.push_back({.source = ToString(candidate.source),
                       .library = ToString(candidate.library),
                       .from_manifest = candidate.from_manifest,
                       .stays_first = candidate.stays_first,
                       .is_fallback = candidate.is_fallback,
                       .result = {status, ToString(outcome.detail), outcome.cause}});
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
