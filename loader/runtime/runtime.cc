#include "loader/runtime/runtime.h"

#include "loader/base/log.h"
#include "loader/base/strings.h"
#include "loader/choice/device_choice.h"
#include "loader/layer/layer_chain.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "loader/os/unload.h"
#include "loader/runtime/once.h"
#include "loader/runtime/route.h"

namespace switchyard {

constinit Gate entry_gate = kGateInspect;
constinit Gate bottom_gate = kGateInspect;

namespace {

constinit Once start_up;
constinit DispatchTable* live_routes = nullptr;
constinit bool drivers_are_ready = false;
constinit bool keep_libraries = false;
constinit DriverSet driver_set;
constinit LayerChain layer_chain;

void Reroute(const DispatchTable& table) {
  for (unsigned slot = 0; slot < kSlotCount; ++slot) {
    __atomic_store_n(&SlotsOf(*live_routes)[slot], SlotsOf(table)[slot], __ATOMIC_RELAXED);
  }
}

// Platforms and tables stay as they are, so a call that comes later still reaches its driver.
void ShutDown(bool may_close) {
  Log(LogLevel::kDebug, "shutting down");
  const bool close_libraries = may_close && !keep_libraries;
  layer_chain.Dismantle(close_libraries, Reroute);
  if (close_libraries) driver_set.CloseUnloadable();
}

void LogOutcome(const Candidate& candidate) {
  if (!IsLogging(LogLevel::kError)) return;
  const Outcome& outcome = candidate.outcome;
  const LogLevel fault =
      outcome.verdict == Verdict::kNoPlatforms ? LogLevel::kWarn : LogLevel::kError;
  Log(outcome.IsFault() ? fault : LogLevel::kInfo, "% (%): %%%",
      {candidate.source, candidate.library, NameOf(outcome.verdict),
       outcome.detail.empty() ? "" : ": ", outcome.detail});
}

uint32_t LogClock() { return IsLogging(LogLevel::kInfo) ? os::Microseconds() : 0; }

template <typename Load>
void LoadEach(Search& search, Load load) {
  const Candidate* previous = nullptr;
  for (Candidate& candidate : search.candidates) {
    candidate.YieldTo(std::exchange(previous, &candidate));
    if (candidate.outcome.ok()) {
      // If it crashes or hangs, this is the last line and names it.
      Log(LogLevel::kInfo, "loading %", {candidate.library});
      const uint32_t began = LogClock();
      candidate.outcome = load(candidate);
      Log(LogLevel::kDebug, "that took % us", {LogClock() - began});
    }
    LogOutcome(candidate);
  }
}

void LoadDrivers(Api api, const Settings& settings, Search& drivers) {
  const bool skip_query = !settings.Get(Setting::kAssumeIcdExtension).empty();
  if (skip_query) Log(LogLevel::kInfo, "assuming that every platform has cl_khr_icd");
  driver_set.SetDefault(settings.DefaultPlatformIndex());
  LoadEach(drivers, [&](const Candidate& candidate) {
    const auto index = static_cast<uint16_t>(&candidate - drivers.candidates.begin());
    return driver_set.Admit(candidate.library,
                            {api.own_lookup, skip_query, candidate.keeps_place, index});
  });
  if (settings.SortsPlatforms()) {
    Log(LogLevel::kDebug, "ordering platforms by their devices");
    driver_set.SortByDevices();
  }
  if (driver_set.platforms().empty()) {
    Log(LogLevel::kError, "no platforms were found; cldoctor can tell why");
  }
  if (!driver_set.HasIcd2()) bottom_gate = kGateOpen;
}

void ChooseDevices(const Settings& settings) {
  const std::string_view terms = settings.Get(Setting::kDevices);
  if (!HasItems(terms, ',') || driver_set.platforms().empty()) return;
  Vector<NumberedDevice> devices;
  if (!RankDevices(driver_set, terms, devices)) Log(LogLevel::kError, kOutOfMemory);
  ApplyChoice(devices, driver_set, *live_routes);
  if (driver_set.platforms().empty()) {
    Log(LogLevel::kError, "%=% matches no device; cldoctor lists them",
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

void LoadLayers(const Settings& settings, Search& layers) {
  if (layers.candidates.empty()) return;
  // A forked child that starts again may find layers in place, and the routes leading to them.
  if (layer_chain.empty()) layer_chain.SetBottom(*live_routes);
  LoadEach(layers, [&](const Candidate& candidate) {
    return layer_chain.Add(candidate.library, settings.IsOn(Setting::kLegacyTermination));
  });
  Reroute(layer_chain.Outermost());
}

void Load(Api api, const Settings& settings, Search& drivers, Search& layers, Trial* trial) {
  live_routes = api.routes;
  // A forked child that starts again must not choose among devices that were chosen already.
  if (!drivers_are_ready) {
    LoadDrivers(api, settings, drivers);
    if (trial != nullptr) Describe(settings, *trial);
    ChooseDevices(settings);
    drivers_are_ready = true;
  }
  if (!driver_set.platforms().empty() && driver_set.OrDefault(nullptr) == nullptr) {
    Log(LogLevel::kWarn, "% names no platform", {NameOf(Setting::kDefaultPlatform)});
  }
  LoadLayers(settings, layers);
  entry_gate = layer_chain.empty() ? bottom_gate : kGateShut;
  if (driver_set.needs_loader() || layer_chain.needs_loader()) os::PinSelf();
  keep_libraries = layer_chain.needs_loader() || settings.IsOn(Setting::kDisableUnloading);
  if (!settings.IsOn(Setting::kLegacyTermination)) os::CallAtUnload(ShutDown);
}

void FindAndLoad(Api api) {
  const Text own_path = os::OwnPath();
  const Settings settings(own_path);
  StartLog(settings.RequestedLogLevel(), os::WriteLogLine);
  if (own_path.failed() || !settings.complete()) return Log(LogLevel::kError, kOutOfMemory);
  const uint32_t began = LogClock();
  settings.LogAll();
  Search drivers;
  Search layers;
  FindDrivers(settings, own_path, drivers);
  FindLayers(settings, layers);
  Load(api, settings, drivers, layers, /*trial=*/nullptr);
  Log(LogLevel::kInfo, "platforms: %; start-up took % us",
      {driver_set.platforms().size(), LogClock() - began});
}

}  // namespace

bool HasStarted() { return start_up.done(); }

void StartOnce(Api api) {
  if (start_up.done() || !start_up.Begin()) return;
  FindAndLoad(api);
  start_up.Finish();
}

void StartWith(Api api, Trial& trial) {
  if (!start_up.Begin()) return;
  Load(api, Settings(os::OwnPath()), trial.drivers, trial.layers, &trial);
  start_up.Finish();
}

const DriverSet& Drivers() { return driver_set; }

cl_platform_id PlatformOrDefault(cl_platform_id platform) { return driver_set.OrDefault(platform); }

}  // namespace switchyard
