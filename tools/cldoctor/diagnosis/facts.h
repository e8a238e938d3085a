// Defines the results of a diagnosis: the drivers and layers that were found, and the platforms and
// devices that each test run saw. A test run is one run of the probe (cldoctor-probe), the separate
// process in which cldoctor loads drivers.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_FACTS_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_FACTS_H_

#include <cstdint>
#include <optional>

#include "loader/base/load_status.h"
#include "loader/discovery/discovery.h"
#include "loader/os/helper_process.h"
#include "loader/settings/device_terms.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// The loader's Outcome, in a form that can be copied.
struct Result {
  LoadStatus status = LoadStatus::kOk;
  std::string detail;
  Cause cause = Cause::kOther;
  int code = 0;
  std::string subject;
  os::Ending::Kind ending = os::Ending::Kind::kCrashed;  // How the probe ended, if it crashed.

  bool ok() const { return status == LoadStatus::kOk; }

  // Whether the library is unused because of a failure, and not because of a filter or a duplicate.
  bool IsFault() const { return Outcome{.status = status}.IsFault(); }

  // Whether the probe was killed from outside or by a limit, which need not be the library's fault.
  bool WasKilled() const {
    return status == LoadStatus::kCrashed && ending == os::Ending::Kind::kKilled;
  }

  // Whether the library crashes or hangs the process that loads it.
  bool IsFatal() const { return status == LoadStatus::kCrashed || status == LoadStatus::kTimedOut; }
};

struct KernelCheck {
  enum class State : uint8_t { kNotTried, kPassed, kFailed };

  State state = State::kNotTried;
  // The remaining fields are set only if the check failed.
  std::string step;   // Usually the function that failed.
  std::string error;  // The name of the OpenCL error, or how the probe ended.
  int code = 0;
  std::string build_log;
  Strings last_output;
  bool timed_out = false;
};

// "GPU", "CPU", "accelerator" or "other".
const char* NameOfType(cl_device_type type);

// A device as OCL_ICD_DEVICES sees it: as the driver offers it, before any layer, and with the
// number that it has when OCL_ICD_DEVICES is not set.
struct ListedDevice {
  unsigned platform_number = 0;
  unsigned number = 0;
  cl_device_type type = 0;
  std::string name;
  bool hidden = false;
  HardwareIds ids;

  std::string Number() const { return fmt::format("{}:{}", platform_number, number); }
};

// Returns the term of OCL_ICD_DEVICES that names `devices[position]` by its type, such as "gpu:1".
// Returns an empty string if there is no term for that type.
std::string NumberByType(const std::vector<ListedDevice>& devices, size_t position);

// Whether these terms of OCL_ICD_DEVICES would choose any of the devices, for rank 0.
bool ChoosesAny(const std::vector<ListedDevice>& devices, std::string_view terms);

// These format an identifier as OCL_ICD_DEVICES takes it after "pci:" or "uuid:". Each returns an
// empty string if the driver does not report that identifier.
std::string FormatPciAddress(const HardwareIds& ids);
std::string FormatUuid(const HardwareIds& ids);

// A device as a program sees it.
struct Device {
  std::string name;
  std::string type;
  bool available = false;
  unsigned vendor_id = 0;
  // Each of the following fields keeps its default value if the real value is not known.
  std::string number;
  std::string number_by_type;  // Such as "gpu:1".
  std::string driver_version;
  uint64_t memory_bytes = 0;
  HardwareIds ids;
  KernelCheck kernel;

  bool usable() const { return available && kernel.state != KernelCheck::State::kFailed; }
};

struct Platform {
  std::string name;
  std::string version;
  int driver = -1;  // The index of its driver among those tested, or -1 if unknown.
  int number = -1;  // Its number when OCL_ICD_DEVICES is not set, or -1 if unknown.
  std::vector<Device> devices;
};

// What one test run saw.
struct Observation {
  Result survival;  // Whether the probe finished, crashed or timed out.
  // The result of each driver and then of each layer. Set only if the probe was given a list of
  // libraries to load, and finished.
  std::vector<Result> results;
  std::vector<Platform> platforms;
  std::vector<ListedDevice> numbered;
  Strings last_output;  // The last lines that the probe or any of its libraries printed.
  Strings libraries;    // The paths of all libraries that were loaded in the probe.
  int64_t start_milliseconds = 0;

  size_t Devices() const;
  size_t Gpus() const;
  size_t UsableDevices() const;
};

// A driver or layer that discovery found.
struct Entry {
  std::string source;   // The .icd or .lay path, the variable, or the registry key.
  std::string library;  // Empty for a bad manifest.
  bool from_manifest = false;
  bool stays_first = false;  // Its platforms stay first, in the order given.
  bool is_fallback = false;  // It is loaded only if the entry before it fails.

  std::string name;   // The name to display: short, but different from every other entry's.
  Result result;      // Its result when it is loaded with the other entries.
  Observation alone;  // Its own test run. A layer is tested on top of the drivers.

  // The name of its manifest, or else of its library.
  std::string ShortName() const;

  // Whether a filter with these patterns applies to it.
  bool Matches(std::string_view patterns) const;
};

using Selection = std::vector<Entry*>;

struct SearchedPlace {
  std::string name;
  PlaceState state = PlaceState::kAbsent;
  std::string detail;
};

// The drivers or the layers, and where they came from.
struct Found {
  Found() = default;
  explicit Found(const Search& search);

  std::vector<Entry> entries;
  std::vector<SearchedPlace> places;
  size_t refused = 0;  // How many entries were dropped because of the loader's limit.
};

struct LoaderIdentity {
  std::string path;  // Empty if there is none.
  std::string name;
  std::string version;
  bool supports_probe_start = false;  // It is Switchyard, and of the same version as the probe.

  bool IsSwitchyard() const { return name == "Switchyard"; }
};

// Two libraries that each work alone, but fail or lose devices when they are loaded together.
struct Conflict {
  enum class Kind : uint8_t { kFatal, kLosesDevices };

  Kind kind;
  const Entry* first;   // Null if the failure needs more than two libraries.
  const Entry* second;  // The library that is dropped, or that loses its devices.
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_FACTS_H_
