// What cldoctor finds out by trying.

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

  // Whether it is unused for a reason that nobody chose.
  bool IsFault() const { return Outcome{.status = status}.IsFault(); }

  // Whether the probe was ended from outside or by a limit, which need not be the library's fault.
  bool WasKilled() const {
    return status == LoadStatus::kCrashed && ending == os::Ending::Kind::kKilled;
  }

  // Whether it takes the whole program down.
  bool IsFatal() const { return status == LoadStatus::kCrashed || status == LoadStatus::kTimedOut; }
};

struct KernelCheck {
  enum class State : uint8_t { kNotTried, kPassed, kFailed };

  State state = State::kNotTried;
  // The rest is for a failure.
  std::string step;   // Usually the function that failed.
  std::string error;  // The name of its error, or how the probe ended.
  int code = 0;
  std::string build_log;
  Strings last_words;
  bool timed_out = false;
};

// "GPU", "CPU", "accelerator" or "other".
const char* NameOfType(cl_device_type type);

// A device as OCL_ICD_DEVICES sees it: beneath the layers, and numbered with no choice in force.
struct ListedDevice {
  unsigned platform_number = 0;
  unsigned number = 0;
  cl_device_type type = 0;
  std::string name;
  bool hidden = false;
  HardwareIds ids;

  std::string Number() const { return fmt::format("{}:{}", platform_number, number); }
};

// The term that names the device at `place` by its type, such as "gpu:1". Empty if none does.
std::string NumberByType(const std::vector<ListedDevice>& devices, size_t place);

// Whether these terms of OCL_ICD_DEVICES would choose any of the devices, for rank 0.
bool ChoosesAny(const std::vector<ListedDevice>& devices, std::string_view terms);

// As a term has them after pci: and uuid:. Each is empty where the driver does not tell it.
std::string FormatPciAddress(const HardwareIds& ids);
std::string FormatUuid(const HardwareIds& ids);

// A device as a program sees it.
struct Device {
  std::string name;
  std::string type;
  bool available = false;
  unsigned vendor_id = 0;
  // Each is empty where it is not known.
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
  int driver = -1;  // Which of the drivers that were tried gave it, where that is known.
  int number = -1;  // With no choice of devices in force, where that is known.
  std::vector<Device> devices;
};

// What one probe saw.
struct Observation {
  Result survival;              // Ok, crashed or timed out.
  std::vector<Result> results;  // If it survived a trial: the drivers', then the layers'.
  std::vector<Platform> platforms;
  std::vector<ListedDevice> numbered;
  Strings last_words;  // The last lines that anything in it printed.
  Strings libraries;   // All that were in the process.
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
  bool keeps_place = false;
  bool is_fallback = false;

  std::string name;   // For people: short, but different from every other entry's.
  Result result;      // Among all the others.
  Observation alone;  // For a layer, on top of the drivers.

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
  size_t refused = 0;  // Past the loader's limit.
};

struct LoaderIdentity {
  std::string path;  // Empty if there is none.
  std::string name;
  std::string version;
  bool supports_probe_start = false;  // It is Switchyard, and of the same version as the probe.

  bool IsSwitchyard() const { return name == "Switchyard"; }
};

// Two that each work alone.
struct Conflict {
  enum class Kind : uint8_t { kFatal, kLosesDevices };

  Kind kind;
  const Entry* first;   // Null if it takes more than two.
  const Entry* second;  // The one that is blamed, or that loses its devices.
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_DIAGNOSIS_FACTS_H_
