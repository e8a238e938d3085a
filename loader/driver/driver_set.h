// The drivers that were admitted, and their platforms.

#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_

#include "loader/base/limits.h"
#include "loader/base/vector.h"
#include "loader/base/verdict.h"
#include "loader/driver/driver_library.h"

namespace switchyard {

struct Device {
  cl_device_id id;
  cl_device_type type;
};

// A view of the devices of one platform.
struct Devices {
  const Device* first;
  size_t count;

  const Device* begin() const { return first; }
  const Device* end() const { return first + count; }
};

struct Platform {
  cl_platform_id id;
  clGetExtensionFunctionAddress_t* lookup;  // The driver's export.
  uint16_t candidate;                       // Its driver's place among the candidates.
  uint16_t place_in_driver;
  uint16_t count_in_driver;
  bool keeps_place;
  char suffix[kMaxSuffixBytes + 1];
  Devices devices;  // Until it has been asked for them, `first` is null.
  cl_uint gpus;
  cl_uint cpus;
  uint8_t device_queries;  // Those that were begun.

  bool WasAskedForDevices() const { return devices.first != nullptr; }
};

struct AdmitOptions {
  const OwnEntryPoints* own = nullptr;
  bool skip_extension_query = false;
  bool keeps_place = false;
  bool resumes = false;  // Its start was interrupted, so it is known already and is no duplicate.
  uint16_t candidate = 0;
};

// It owns no heap and nothing in it moves while a driver could see it. As a global it thus serves
// late calls at exit, and leaks nothing when the loader is unloaded.
class DriverSet {
 public:
  // Loads a library and appends its usable platforms. The driver may call back meanwhile.
  Outcome Admit(const Text& name, const AdmitOptions& options);

  // A platform whose driver is not loaded. Nothing may ask this set for its devices.
  void AddStandIn(cl_platform_id id, std::string_view suffix, bool is_icd2,
                  bool was_asked_for_devices);

  // Stable, with the most GPUs first, then CPUs, then devices of any kind.
  void SortByDevices();

  // The platform is asked once. That makes its driver start the hardware.
  Devices DevicesOf(size_t index);

  // Moves a platform forward to `index`. False if it is before that already.
  bool MoveTo(size_t index, cl_platform_id platform);

  // Takes the platforms from `index` on out of the list. Their drivers stay.
  void HideFrom(size_t index);

  void SetDefault(unsigned index) { default_index_ = index; }

  // NULL stands for the default platform, if there is one.
  cl_platform_id OrDefault(cl_platform_id platform) const;

  // The platform that context properties name, or the default one. Null if that is not one of ours.
  cl_platform_id NamedBy(const cl_context_properties* properties) const;

  // Last to first.
  void CloseUnloadable();

  const FixedVector<Platform, kMaxPlatforms>& platforms() const { return platforms_; }
  bool Contains(cl_platform_id platform) const;
  bool HasIcd2() const { return !icd2_tables_.empty() || awaits_icd2_; }

  // Whether a driver that outlives the loader holds one of its tables.
  bool needs_loader() const { return needs_loader_; }

 private:
  Outcome AdmitPlatforms(const DriverLibrary& driver, const AdmitOptions& options,
                         bool& unloadable);
  Outcome AdmitPlatform(const DriverLibrary& driver, Platform platform, const AdmitOptions& options,
                        bool& unloadable);
  void Add(Platform platform, std::string_view suffix);
  Outcome SetUpDispatch(const DriverLibrary& driver, cl_platform_id id);

  bool needs_loader_ = false;
  bool awaits_icd2_ = false;  // A stand-in's driver is ICD 2.
  unsigned default_index_ = 0;
  FixedVector<void*, kMaxCandidates> known_libraries_;  // Sorted.
  FixedVector<void*, kMaxPlatforms> known_platforms_;   // Sorted.
  FixedVector<os::Library, kMaxCandidates> unloadable_;
  FixedVector<Platform, kMaxPlatforms> platforms_;
  FixedVector<Device, kMaxDevices> devices_;
  FixedVector<DispatchTable, kMaxPlatforms> icd2_tables_;
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_
