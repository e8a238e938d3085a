// This header parses and applies the value of OCL_ICD_DEVICES, which is a list of comma-separated
// terms that choose devices. A term that starts with ! hides the devices that it matches.
// docs/configuration.md lists the forms of a term.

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
  uint64_t uuid[2] = {};  // The 16 bytes, in the order in which a UUID is written.
};

// The properties of a device that a term can match. The numbers are those that the platform and the
// device have when OCL_ICD_DEVICES is not set.
struct DeviceProperties {
  unsigned platform_number = 0;
  unsigned number = 0;
  cl_device_type type = 0;
  std::string_view name;
  HardwareIds ids;
  TypeCounts earlier;  // Counts the devices that come before this device, across all platforms.
};

inline constexpr unsigned kMalformedProcessRank = UINT_MAX;

// What a term such as gpu:rank needs: the number of devices on this machine, and this process's
// rank among the job's processes on this machine.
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
  unsigned type_index = 0;  // An index into TypeCounts::of_type.
  unsigned platform_number = kAny;
  unsigned number = kAny;  // The device's index in its platform, or among the devices of its type.
  HardwareIds ids;
};

DeviceTerm ParseDeviceTerm(std::string_view text);

// Returns the first term of that kind. If there is none, returns a default term, whose kind is
// kName.
DeviceTerm FindDeviceTerm(std::string_view terms, DeviceTerm::Kind kind);

inline bool HasDeviceTerm(std::string_view terms, DeviceTerm::Kind kind) {
  return FindDeviceTerm(terms, kind).kind == kind;
}

inline constexpr unsigned kHidden = UINT_MAX;

// Returns the index of the first term that matches the device, not counting terms with !. Programs
// see devices in the order of this index. Returns kHidden if a term with ! matches, or if no term
// matches. If all terms have a !, every device that they do not hide gets 0.
unsigned PreferenceFor(const DeviceProperties& device, const NodeInfo& node,
                       std::string_view terms);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_DEVICE_TERMS_H_
