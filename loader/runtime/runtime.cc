#include "loader/runtime/runtime.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/choice/device_choice.h"
#include "loader/guard/child_try.h"
#include "loader/guard/guard.h"
#include "loader/guard/marks.h"
#include "loader/layer/layer_chain.h"
#include "loader/on_demand/on_demand.h"
#include "loader/on_demand/stand_in_calls.h"
#include "loader/on_demand/stand_ins.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "loader/os/unload.h"
#include "loader/runtime/load_each.h"
#include "loader/runtime/route.h"

namespace switchyard {

constinit Gate entry_gate = kGateInspect;
constinit Gate bottom_gate = kGateInspect;
constinit Gate answer_gate = kGateInspect;

namespace {

constinit const Api* api = nullptr;
constinit bool keep_libraries = false;
constinit bool has_stand_ins = false;
constinit DriverSet driver_set;
constinit LayerChain layer_chain;

// What an attempt at start-up leaves for the next, if it does not finish.
constinit bool drivers_are_ready = false;
constinit Interruptions driver_interruptions = {};
constinit Interruptions layer_interruptions = {};
constinit Mark start_mark;

void Reroute(const DispatchTable& table) {
  for (unsigned slot = 0; slot < kSlotCount; ++slot) {
    __atomic_store_n(&SlotsOf(*api->routes)[slot], SlotsOf(table)[slot], __ATOMIC_RELAXED);
  }
}

// Platforms and tables stay as they are, so a call that comes later still reaches its driver.
void ShutDown(bool may_close) {
  Log(LogLevel::kDebug, "shutting down");
  const bool close_libraries = may_close && !keep_libraries;
  layer_chain.Dismantle(close_libraries, Reroute);
  if (!close_libraries) return;
  driver_set.CloseUnloadable();
  on_demand::CloseUnloadable();
}

void LoadDrivers(const Settings& settings, StartState state, Search& drivers) {
  const bool skip_query = !settings.Get(Setting::kAssumeIcdExtension).empty();
  if (skip_query) Log(LogLevel::kInfo, "assuming that every platform has cl_khr_icd");
  const auto admit = [&](const Candidate& candidate, uint16_t index, bool is_second_chance) {
    // After a fork, a thread that is gone may hold the half-started driver's locks.
    const bool resumes = is_second_chance && state == StartState::kInterrupted;
    return driver_set.Admit(candidate.library,
                            {&api->own, skip_query, candidate.keeps_place, resumes, index});
  };
  LoadEach(drivers, driver_interruptions, admit);
  if (settings.SortsPlatforms()) {
    Log(LogLevel::kDebug, "ordering platforms by their devices");
    driver_set.SortByDevices();
  }
  if (driver_set.platforms().empty()) {
    Log(LogLevel::kError, "no platforms were found; cldoctor can tell why");
  }
}

bool HasChoice(const Settings& settings) { return HasItems(settings.Get(Setting::kDevices), ','); }

void ChooseDevices(const Settings& settings, Vector<NumberedDevice>& devices) {
  const std::string_view terms = settings.Get(Setting::kDevices);
  if (!HasChoice(settings) || driver_set.platforms().empty()) return;
  if (!RankDevices(driver_set, terms, devices)) Log(LogLevel::kError, kOutOfMemory);
  for (const NumberedDevice& device : devices) {
    Log(LogLevel::kInfo, "device {}:{} ({}): {}",
        {device.platform_number, device.number, device.name,
         device.hidden() ? "hidden" : "chosen"});
  }
  ApplyChoice(devices, driver_set, *api->routes);
  if (driver_set.platforms().empty()) {
    Log(LogLevel::kError, "{}={} matches no device; cldoctor lists them",
        {NameOf(Setting::kDevices), terms});
  }
}

// What a tool needs to know from before the choice of devices.
void Describe(const Settings& settings, Trial& trial) {
  for (const Platform& platform : driver_set.platforms()) {
    trial.origins.Append({platform.id, platform.candidate, trial.origins.size()});
  }
  if (trial.lists_devices) RankDevices(driver_set, settings.Get(Setting::kDevices), trial.devices);
}

// From a record if there is one that matches, and otherwise from the drivers.
void ListPlatforms(const Settings& settings, const Text& own_path, StartState state,
                   Search& drivers, Trial* trial) {
  driver_set.SetDefault(settings.DefaultPlatformIndex());
  // A tool wants to see the drivers start. An attempt that was cut off has started some already.
  const bool may_use_record = trial == nullptr && state == StartState::kNotStarted;
  on_demand::Record record;
  if (may_use_record && settings.Is(Setting::kStart, "on-demand")) {
    record.Locate(settings, own_path, drivers);
  }
  Vector<NumberedDevice> ranked;
  has_stand_ins = on_demand::UseRecord(record, api->own, driver_set, ranked, *api->routes);
  if (!has_stand_ins) {
    LoadDrivers(settings, state, drivers);
    if (trial != nullptr) Describe(settings, *trial);
    ChooseDevices(settings, ranked);
    on_demand::RecordPlatforms(record, driver_set, drivers, ranked,
                               !settings.Get(Setting::kAssumeIcdExtension).empty());
  } else if (HasChoice(settings)) {
    ApplyChoice(ranked, driver_set, *api->routes);
  }
  if (!driver_set.HasIcd2()) bottom_gate = kGateOpen;
  MarkFirstDeviceQueries(driver_set, *api->routes);
}

void LoadLayers(const Settings& settings, Search& layers) {
  if (layers.candidates.empty()) return;
  // An earlier attempt may have left layers in place, and the routes leading to them.
  if (layer_chain.empty()) layer_chain.SetBottom(*api->routes);
  LoadEach(layers, layer_interruptions, [&](const Candidate& candidate, uint16_t, bool) {
    return layer_chain.Add(candidate.library, settings.IsOn(Setting::kLegacyTermination));
  });
  Reroute(layer_chain.Outermost());
}

void RunChildOfGuard(void* shared) {
  AdoptStartUp();
  StartLog(LogLevel::kOff, nullptr);
  RunTry(shared, api->own, *api->routes, driver_set, layer_chain);
}

void Load(const Settings& settings, const Text& own_path, StartState state, Search& drivers,
          Search& layers, Trial* trial) {
  if (trial == nullptr || trial->is_guarded) {
    HoldBackWhatFails(settings, RunChildOfGuard, drivers, layers);
  }
  start_mark.Leave();
  // A second attempt must not choose among devices that were chosen already.
  if (!drivers_are_ready) ListPlatforms(settings, own_path, state, drivers, trial);
  drivers_are_ready = true;
  if (!driver_set.platforms().empty() && driver_set.OrDefault(nullptr) == nullptr) {
    Log(LogLevel::kWarn, "{} names no platform", {NameOf(Setting::kDefaultPlatform)});
  }
  LoadLayers(settings, layers);
  start_mark.Remove();

  entry_gate = layer_chain.empty() ? bottom_gate : kGateShut;
  answer_gate = has_stand_ins ? kGateShut : entry_gate;
  if (driver_set.needs_loader() || layer_chain.needs_loader()) os::PinSelf();
  keep_libraries = layer_chain.needs_loader() || settings.IsOn(Setting::kDisableUnloading);
  if (!settings.IsOn(Setting::kLegacyTermination)) os::CallAtUnload(ShutDown);
}

void FindAndLoad(StartState state) {
  os::ServeIfChild(RunChildOfGuard);
  const Text own_path = os::OwnPath();
  const Settings settings(own_path);
  StartLog(settings.RequestedLogLevel(), os::WriteLogLine);
  if (own_path.failed() || !settings.complete()) return Log(LogLevel::kError, kOutOfMemory);
  const uint32_t began = LogClock();
  if (state != StartState::kNotStarted) Log(LogLevel::kWarn, "start-up was cut off, and resumes");
  settings.LogAll();
  Search drivers;
  Search layers;
  FindDrivers(settings, own_path, drivers);
  FindLayers(settings, layers);
  Load(settings, own_path, state, drivers, layers, /*trial=*/nullptr);
  Log(LogLevel::kInfo, "platforms: {}; start-up took {} us",
      {driver_set.platforms().size(), LogClock() - began});
}

struct Request {
  const Api& api;
  Trial* trial;
};

void Start(Request request) {
  const auto work = [](StartState state, void* context) {
    const auto& [own_api, trial] = *static_cast<Request*>(context);
    api = &own_api;
    if (trial == nullptr) return FindAndLoad(state);
    const Text own_path = os::OwnPath();
    Load(Settings(own_path), own_path, state, trial->drivers, trial->layers, trial);
  };
  StartUp(work, &request);
}

}  // namespace

void StartOnce(const Api& own_api) {
  if (!HasStarted()) Start({own_api, nullptr});
}

void StartWith(const Api& own_api, Trial& trial) { Start({own_api, &trial}); }

void ServeGuardIfItsChild(const Api& own_api) {
  api = &own_api;
  os::ServeIfProgramIsChild(RunChildOfGuard);
}

void* LookUpInDriver(const Platform& platform, const char* name) {
  return has_stand_ins ? on_demand::LookUp(platform.id, name) : platform.lookup(name);
}

const DriverSet& Drivers() { return driver_set; }

cl_platform_id PlatformOrDefault(cl_platform_id platform) { return driver_set.OrDefault(platform); }

}  // namespace switchyard
