// The one set of drivers, and their platforms.
#ifndef SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_
#define SWITCHYARD_LOADER_DRIVER_DRIVER_SET_H_

#include <string_view>

#include "loader/base/compiler.h"
#include "loader/base/limits.h"
#include "loader/base/load_status.h"
#include "loader/base/vector.h"
#include "loader/driver/driver_opener.h"
#include "loader/settings/device_terms.h"
#include "loader/steps/progress.h"
#include "loader/steps/second_chance.h"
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

  std::string_view library;  // Empty if there was no room to keep it.
  uint16_t number;           // Its place among the candidates.
  bool keeps_place;
  bool has_stand_ins;
  SecondChance start_attempts;

  // These are known once it has started.
  clGetExtensionFunctionAddress_t* lookup;  // The driver's export.
  uint16_t reported_platforms;              // Even those that the loader refused.

  uint8_t state_;
};

struct Platform {
  // The driver's own handle. It is null until the driver is ready, and stays so if the driver no
  // longer has a platform that the cache named.
  cl_platform_id id() const { return AtomicLoad<kAcquire>(id_); }

  bool WasAskedForDevices() const { return AtomicLoad<kRelaxed>(was_asked_); }
  void NoteAskedForDevices() { AtomicStore<kRelaxed>(was_asked_, true); }

  // The handle of a platform that came from the cache is the address of this object.
  Object stand_in;
  std::string_view cached_info;

  cl_platform_id handle;  // What programs get.
  Driver* driver;
  TypeCounts earlier_devices;  // Those of the platforms with lower numbers.
  uint16_t place_in_driver;
  unsigned number;  // Its place among the platforms with no choice of devices in force.
  cl_version version;
  char suffix[kMaxSuffixBytes + 1];
  SecondChance device_attempts;

  cl_platform_id id_;
  bool was_asked_;
};

using PlatformList = FixedVector<Platform*, kMaxPlatforms>;

// It owns no heap, and nothing in it moves. As a global it thus serves late calls at exit, and
// leaks nothing when the loader is unloaded. Only the holder of the start-up lock may change it.
class DriverSet {
 public:
  void Configure(const OwnEntryPoints& own, const StartOptions& options);
  bool skips_extension_query() const { return opener_.skips_extension_query; }

  // The driver of the candidate with that number. An earlier attempt at start-up may have made it.
  Driver& DriverFor(uint16_t number, std::string_view library, bool keeps_place);

  // Loads the driver, which may call back meanwhile. Its platforms join the set, or else go behind
  // the stand-ins that it has.
  Outcome Start(Driver& driver, const Text& library);

  // Adds the driver's next platform from the cache. `table` serves the calls on its stand-in.
  Platform* AddStandIn(Driver& driver, const DispatchTable& table, std::string_view suffix);

  // Every platform, in the order of the candidates.
  FixedVector<Platform, kMaxPlatforms>& platforms() { return platforms_; }

  // Null if the handle is not one that programs get for a platform.
  Platform* Find(cl_platform_id handle);

  // What clGetPlatformIDs gives. Until SetListed, that is every platform so far.
  const PlatformList& listed() const { return listed_; }
  void SetListed(const Vector<Platform*>& platforms);

  // NULL stands for the default platform, if there is one.
  cl_platform_id OrDefault(cl_platform_id handle) const;

  // The platform that context properties name, or the default one. Null if that is not one of ours.
  cl_platform_id NamedBy(const cl_context_properties* properties);

  bool IsAnyStarting() const;
  bool HasIcd2() const { return opener_.HasIcd2(); }

  // Whether a driver that outlives the loader holds one of the loader's tables.
  bool needs_loader() const { return opener_.needs_loader(); }

  void CloseUnloadable() { opener_.CloseUnloadable(); }

 private:
  Outcome Load(Driver& driver, const Text& library, SecondChance::Attempt attempt);
  Platform* Add(Driver& driver, uint16_t place_in_driver, std::string_view suffix);
  Platform* FindStandIn(const Driver& driver, uint16_t place_in_driver);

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
