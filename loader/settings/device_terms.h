// The value of OCL_ICD_DEVICES: comma-separated terms. A term that starts with ! removes its
// matches. docs/configuration.md lists the forms of a term.

#ifndef SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_
#define SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_

#include <climits>
#include <cstdint>
#include <string_view>

#include "loader/abi/opencl.h"

namespace switchyard {

// How many devices there are of each type that a term can name.
struct TypeCounts {
  void Add(cl_device_type type);

  unsigned of_type[3] = {};
};

// What tells one piece of hardware from another of the same model.
struct HardwareIds {
  static constexpr uint64_t kNoPciAddress = UINT64_MAX;

  static constexpr uint64_t PciAddress(uint32_t domain, uint32_t bus, uint32_t device,
                                       uint32_t function) {
    return uint64_t{domain} << 16 | bus << 8 | device << 3 | function;
  }

  bool has_uuid() const { return uuid[0] != 0 || uuid[1] != 0; }

  uint64_t pci_address = kNoPciAddress;
  uint64_t uuid[2] = {};  // In the order in which it is written.
};

// All that a term can ask about. The numbers are those that hold with no choice in force.
struct DeviceProperties {
  unsigned platform_number = 0;
  unsigned number = 0;
  cl_device_type type = 0;
  std::string_view name;
  HardwareIds ids;
  TypeCounts earlier;  // The devices before it, in all platforms.
};

inline constexpr unsigned kMalformedProcessRank = UINT_MAX;

// What a term such as gpu:rank goes by.
struct NodeInfo {
  TypeCounts devices;
  unsigned process_rank = 0;
};

struct DeviceTerm {
  enum class Kind : uint8_t { kName, kNumbers, kType, kTypeByRank, kPci, kUuid, kMalformed };
  static constexpr unsigned kAny = UINT_MAX;

  Kind kind = Kind::kName;
  bool removes = false;
  std::string_view text;  // Without the !.
  const char* fault = nullptr;
  unsigned type_index = 0;  // Into TypeCounts.
  unsigned platform_number = kAny;
  unsigned number = kAny;  // In its platform, or among those of its type.
  HardwareIds ids;
};

DeviceTerm ParseDeviceTerm(std::string_view text);

// The first term of that kind. Its kind is kName if there is none.
DeviceTerm FindDeviceTerm(std::string_view terms, DeviceTerm::Kind kind);

inline bool HasDeviceTerm(std::string_view terms, DeviceTerm::Kind kind) {
  return FindDeviceTerm(terms, kind).kind == kind;
}

inline constexpr unsigned kHidden = UINT_MAX;

// The place of the first term that matches, or kHidden. Programs see devices in that order.
unsigned PreferenceFor(const DeviceProperties& device, const NodeInfo& node,
                       std::string_view terms);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_
