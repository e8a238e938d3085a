// This file runs the loader's start-up and shutdown. Start-up has these stages:
//
//   1. Find the drivers and layers.
//   2. Let the guard (loader/guard) skip the libraries that crash or hang.
//   3. Load each driver, or take its platforms from the platform cache.
//   4. Sort the platforms, and apply OCL_ICD_DEVICES.
//   5. Load the layers.
//   6. Publish the result to the entry points.
//
// Other threads wait for the start-up lock, so they see nothing until the last stage. The last
// stage calls no driver, so a driver that interrupts start-up cannot leave the result half
// published.

#include "loader/runtime/runtime.h"

#include "loader/base/compiler.h"
#include "loader/base/log.h"
#include "loader/choice/ranking.h"
#include "loader/dispatch/gates.h"
#include "loader/guard/guard.h"
#include "loader/on_demand/platform_cache.h"
#include "loader/on_demand/stand_in_calls.h"
#include "loader/os/library.h"
#include "loader/os/process.h"
#include "loader/os/unload.h"
#include "loader/runtime/guard_helper.h"
#include "loader/runtime/stages.h"
#include "loader/runtime/startup_report.h"
#include "loader/steps/start_lock.h"

namespace switchyard {
namespace {

constinit bool has_started = false;
constinit Routes* published_routes = nullptr;
constinit bool keep_libraries = false;
constinit LayerChain layer_chain;

// If an attempt at start-up is interrupted, these tell the next attempt how far it got.
constinit bool was_attempted = false;
// Once set, the list of platforms must not change, because layers may have seen it.
constinit bool has_chosen_platforms = false;

void Reroute(const DispatchTable& table) { AtomicStore<kRelease>(*published_routes, &table); }

// Leaves the platforms and dispatch tables in place, so that a call after shutdown still reaches
// its driver.
void ShutDown(bool may_close) {
  Log(LogLevel::kDebug, "shutting down");
  const bool close_libraries = may_close && !keep_libraries;
  layer_chain.RemoveLayers(close_libraries, Reroute);
  if (close_libraries) Drivers().CloseUnloadable();
}

StartOptions OptionsFrom(const Settings& settings) {
  return {.skips_extension_query = !settings.Get(Setting::kAssumeIcdExtension).empty(),
          .uses_legacy_layer_init = settings.IsOn(Setting::kLegacyTermination),
          .sorts_platforms = settings.SortsPlatforms(),
          .fills_cache = settings.Is(Setting::kStart, "on-demand"),
          .default_platform = settings.DefaultPlatformIndex(),
          .device_terms = settings.Get(Setting::kDevices)};
}

void FillProbeResults(const StartOptions& options, const NodeInfo& node,
                      const Vector<PlatformDevices>& platforms, ProbeStart& probe_start) {
  for (const auto& [platform, list] : platforms) {
    probe_start.origins.Append({platform->handle, platform->driver->number, platform->number});
  }
  if (probe_start.lists_devices)
    NumberDevices(platforms, node, options.device_terms, probe_start.devices);
}

void Publish(const Api& api, const Settings& settings) {
  published_routes = api.routes;
  Reroute(layer_chain.Outermost());
  PublishGates(layer_chain.Outermost(), *api.plain);
  if (Drivers().needs_loader() || layer_chain.needs_loader()) os::PinSelf();
  keep_libraries = layer_chain.needs_loader() || settings.IsOn(Setting::kDisableUnloading);
  if (!settings.IsOn(Setting::kLegacyTermination)) os::CallAtUnload(ShutDown);
}

class StartUp final : public LockedWork {
 public:
  // `probe_start` is null in an ordinary program. Otherwise it holds the candidates that a tool has
  // picked.
  StartUp(const Api& api, ProbeStart* probe_start) : api_(api), probe_start_(probe_start) {}

  bool IsDone() const override { return HasStarted(); }

  // A nested run means that a driver or layer has called the loader during start-up. That call
  // proceeds with the platforms that are known so far.
  void Run(bool is_nested) override {
    if (is_nested) return;
    const Text own_path = os::OwnPath();
    const Settings settings(own_path);
    if (probe_start_ == nullptr) StartLog(settings.RequestedLogLevel(), os::WriteLogLine);
    if (own_path.failed() || !settings.complete()) {
      Log(LogLevel::kError, kOutOfMemory);
    } else {
      const uint32_t began = os::Microseconds();
      RunStages(settings, own_path);
      Log(LogLevel::kInfo, "platforms: {}; start-up took {} us",
          {Drivers().listed().size(), os::Microseconds() - began});
    }
    AtomicStore<kRelease>(has_started, true);
  }

 private:
  void RunStages(const Settings& settings, const Text& own_path) {
    const bool resumes = std::exchange(was_attempted, true);
    if (resumes) Log(LogLevel::kWarn, "start-up was cut off, and resumes");
    settings.LogAll();
    StartOptions options = OptionsFrom(settings);
    StartupReport startup_report(settings, own_path);
    // The platform cache is not used for a probe start or a start-up report, because the tool needs
    // to see the drivers start. Nor is the cache used after an interrupted attempt, which has
    // already started some drivers.
    if (probe_start_ != nullptr || startup_report.is_on() || resumes) options.fills_cache = false;

    Candidates discovered = probe_start_ == nullptr ? Discover(settings, own_path) : Candidates();
    Candidates& candidates = probe_start_ == nullptr ? discovered : probe_start_->candidates;
    if (startup_report.is_on()) startup_report.WriteSearch(candidates);
    if (probe_start_ == nullptr || probe_start_->is_guarded) {
      guard::Screen(settings, options, api_.helper_entry, candidates);
    }
    if (!has_chosen_platforms) {
      on_demand::CacheFile cache;
      if (options.fills_cache) cache.Locate(settings, own_path, candidates.drivers);
      options.fills_cache = cache.usable() && !on_demand::LoadCache(cache);
      LoadAndChoose(options, cache, candidates.drivers, startup_report);
      has_chosen_platforms = true;
    }
    LoadLayers(options, candidates.layers, layer_chain);
    Announce({});
    if (startup_report.is_on()) startup_report.WriteResult(candidates, layer_chain.Outermost());
    Publish(api_, settings);
  }

  void LoadAndChoose(const StartOptions& options, const on_demand::CacheFile& cache,
                     Search& drivers, StartupReport& startup_report) {
    if (options.skips_extension_query) {
      Log(LogLevel::kInfo, "assuming that every platform has cl_khr_icd");
    }
    Drivers().Configure(api_.own, options);
    LoadDrivers(drivers);
    Vector<PlatformDevices> platforms =
        ListPlatformDevices(options, startup_report.is_on() ||
                                         (probe_start_ != nullptr && probe_start_->lists_devices));
    if (startup_report.is_on()) startup_report.NoteDevices(platforms);
    if (options.fills_cache) {
      on_demand::WriteCache(cache, drivers, CollectInfoForCache(options, platforms), platforms);
    }
    const NodeInfo node = RankAndChoose(options, platforms);
    if (probe_start_ != nullptr) FillProbeResults(options, node, platforms, *probe_start_);
    layer_chain.SetBottom(BuildBottomTable(*api_.plain, options));
  }

  const Api& api_;
  ProbeStart* probe_start_;
};

class HelperStartUp final : public LockedWork {
 public:
  HelperStartUp(const Api& api, void* shared) : api_(api), shared_(shared) {}
  void Run(bool /*is_nested*/) override {
    RunHelperProcess(shared_, api_.own, *api_.plain, layer_chain);
  }

 private:
  const Api& api_;
  void* shared_;
};

}  // namespace

bool HasStarted() { return AtomicLoad<kAcquire>(has_started); }

void StartOnce(const Api& api) {
  if (HasStarted()) return;
  if (os::MayBeHelperAtFirstCall()) RunIfHelperProcess(api);
  StartUp start(api, nullptr);
  RunWithStartLock(start);
}

void StartWith(const Api& api, ProbeStart& probe_start) {
  StartUp start(api, &probe_start);
  RunWithStartLock(start);
}

void RunIfHelperProcess(const Api& api) {
  void* shared = os::BecomeHelper();
  if (shared == nullptr) return;
  HelperStartUp start(api, shared);
  RunWithStartLock(start);
}

void* LookUpInDriver(Platform& platform, const char* name) {
  return platform.driver->has_stand_ins ? on_demand::LookUp(platform, name)
                                        : platform.driver->lookup(name);
}

}  // namespace switchyard
