// DriverSet holds all drivers and their platforms. With OCL_ICD_START=on-demand, a platform may
// come from the platform cache, and programs then get a stand-in: a handle that the loader provides
// for a driver that is not loaded yet.

#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_

#include <string_view>

#include "loader/base/compiler.h"
#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_opener.h"
#include "loader/settings/device_terms.h"
#include "loader/steps/attempt_counter.h"
#include "loader/steps/progress.h"
#include "loader/steps/start_options.h"

namespace switchyard {

struct Driver {
  enum class State : uint8_t {
    kUntried,
    kCached,  // Its platforms come from the cache, and it starts on demand.
    kStarting,
    kReady,
    kFailed,
  };

  // Any thread may call these.
  State state() const { return static_cast<State>(AtomicLoad<kAcquire>(state_)); }
  bool HasFinishedStarting() const { return state() >= State::kReady; }

  void set_state(State state) { AtomicStore<kRelease>(state_, static_cast<uint8_t>(state)); }
  ActiveLibrary AsActive() const { return {library, number}; }

  std::string_view library;  // Empty if there was no room to store the name.
  uint16_t number;           // The driver's index among the candidates.
  bool stays_first;
  bool has_stand_ins;
  AttemptCounter start_attempts;

  // The next two are set when the driver starts.
  clGetExtensionFunctionAddress_t* lookup;  // The driver's export.
  uint16_t reported_platforms;              // Includes the platforms that the loader refused.

  uint8_t state_;
};

struct Platform {
  // Returns the driver's own handle. The handle is null until the driver is ready. It stays null if
  // the platform came from the cache and the driver turns out not to have it.
  cl_platform_id id() const { return AtomicLoad<kAcquire>(id_); }

  bool WasAskedForDevices() const { return AtomicLoad<kRelaxed>(was_asked_); }
  void NoteAskedForDevices() { AtomicStore<kRelaxed>(was_asked_, true); }

  // The handle of a platform that came from the cache is the address of this object.
  Object stand_in;
  std::string_view cached_info;

  cl_platform_id handle;  // The handle that programs get: the stand-in or the driver's own.
  Driver* driver;
  TypeCounts earlier_devices;  // Counts the devices of all platforms with lower numbers.
  uint16_t index_in_driver;
  unsigned number;  // The platform's index when OCL_ICD_DEVICES is not set.
  cl_version version;
  char suffix[kMaxSuffixBytes + 1];
  AttemptCounter device_attempts;

  cl_platform_id id_;
  bool was_asked_;
};

using PlatformList = FixedVector<Platform*, kMaxPlatforms>;

// The set owns no heap memory, and its drivers and platforms never move. As a global, it can
// therefore serve calls that arrive during exit, and leaks nothing when the loader is unloaded.
// Only the holder of the start-up lock may change the set.
class DriverSet {
 public:
  void Configure(const OwnEntryPoints& own, const StartOptions& options);
  bool skips_extension_query() const { return opener_.skips_extension_query; }

  // Returns the driver for the candidate with that index. Creates the driver unless an interrupted
  // attempt at start-up has done so.
  Driver& DriverFor(uint16_t number, std::string_view library, bool stays_first);

  // Loads the driver, which may call the loader meanwhile. If the driver has stand-ins, its
  // platforms are attached to them. Otherwise its platforms are added to the set.
  Outcome Start(Driver& driver, const Text& library);

  // Adds the driver's next platform from the cache. `table` serves the calls on its stand-in.
  Platform* AddStandIn(Driver& driver, const DispatchTable& table, std::string_view suffix);

  // Every platform, in the order of the candidates.
  FixedVector<Platform, kMaxPlatforms>& platforms() { return platforms_; }

  // Returns the platform for which programs get `handle`, or null.
  Platform* Find(cl_platform_id handle);

  // The platforms that clGetPlatformIDs returns. Until SetListed is called, these are all platforms
  // added so far.
  const PlatformList& listed() const { return listed_; }
  void SetListed(const Vector<Platform*>& platforms);

  // Returns `handle`, or the default platform if `handle` is NULL. Returns NULL if there is no
  // default platform.
  cl_platform_id OrDefault(cl_platform_id handle) const;

  // Returns the platform that the context properties name, or the default platform if they name
  // none. Returns null if they name a handle that is not in this set.
  cl_platform_id NamedBy(const cl_context_properties* properties);

  bool IsAnyStarting() const;
  bool HasIcd2() const { return opener_.HasIcd2(); }

  // Whether a driver that outlives the loader holds one of the loader's tables.
  bool needs_loader() const { return opener_.needs_loader(); }

  void CloseUnloadable() { opener_.CloseUnloadable(); }

 private:
  Outcome Load(Driver& driver, const Text& library, AttemptCounter::Attempt attempt);
  Platform* Add(Driver& driver, uint16_t index_in_driver, std::string_view suffix);
  Platform* FindStandIn(const Driver& driver, uint16_t index_in_driver);

  DriverOpener opener_;
  unsigned default_index_ = 0;
  FixedVector<Driver, kMaxCandidates> drivers_;
  FixedVector<Platform, kMaxPlatforms> platforms_;
  PlatformList listed_;
  FixedVector<char, kMaxLibraryNameBytes> library_names_;
};

DriverSet& Drivers();

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_
