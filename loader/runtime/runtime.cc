// Start-up runs in stages:
//
//   discover -> screen -> load or stand in -> rank and choose -> layers -> publish
//
// Other threads wait for the start-up lock, so programs see nothing until the last stage. That
// stage calls no driver, so an attempt that a driver cuts off leaves nothing half published.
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

// What an attempt at start-up leaves for the next one, if it is cut off.
constinit bool was_attempted = false;
constinit bool has_chosen_platforms = false;  // Layers may have seen them, so they must not change.

void Reroute(const DispatchTable& table) { AtomicStore<kRelease>(*published_routes, &table); }

// Platforms and tables stay as they are, so a call that comes later still reaches its driver.
void ShutDown(bool may_close) {
  Log(LogLevel::kDebug, "shutting down");
  const bool close_libraries = may_close && !keep_libraries;
  layer_chain.Dismantle(close_libraries, Reroute);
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

void DescribeToTool(const StartOptions& options, const NodeInfo& node,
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
  // With a trial, a tool has picked the candidates.
  StartUp(const Api& api, ProbeStart* probe_start) : api_(api), probe_start_(probe_start) {}

  bool IsDone() const override { return HasStarted(); }

  // A driver that calls back goes on with the platforms so far.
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
    // A tool wants to see the drivers start. An attempt that was cut off has started some already.
    if (probe_start_ != nullptr || startup_report.is_on() || resumes) options.fills_cache = false;

    Candidates discovered = probe_start_ == nullptr ? Discover(settings, own_path) : Candidates();
    Candidates& candidates = probe_start_ == nullptr ? discovered : probe_start_->candidates;
    if (startup_report.is_on()) startup_report.TellSearch(candidates);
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
    if (startup_report.is_on()) startup_report.TellResult(candidates, layer_chain.Outermost());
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
        SurveyPlatforms(options, startup_report.is_on() ||
                                     (probe_start_ != nullptr && probe_start_->lists_devices));
    if (startup_report.is_on()) startup_report.NoteDevices(platforms);
    if (options.fills_cache) {
      on_demand::WriteCache(cache, drivers, CollectInfoForCache(options, platforms), platforms);
    }
    const NodeInfo node = RankAndChoose(options, platforms);
    if (probe_start_ != nullptr) DescribeToTool(options, node, platforms, *probe_start_);
    layer_chain.SetBottom(BuildBottomTable(*api_.plain, options));
  }

  const Api& api_;
  ProbeStart* probe_start_;
};

class HelperStartUp final : public LockedWork {
 public:
  HelperStartUp(const Api& api, void* shared) : api_(api), shared_(shared) {}
  void Run(bool /*is_nested*/) override { ServeGuard(shared_, api_.own, *api_.plain, layer_chain); }

 private:
  const Api& api_;
  void* shared_;
};

}  // namespace

bool HasStarted() { return AtomicLoad<kAcquire>(has_started); }

void StartOnce(const Api& api) {
  if (HasStarted()) return;
  if (os::MayBeHelperAtFirstCall()) ServeGuardIfHelper(api);
  StartUp start(api, nullptr);
  RunWithStartLock(start);
}

void StartWith(const Api& api, ProbeStart& probe_start) {
  StartUp start(api, &probe_start);
  RunWithStartLock(start);
}

void ServeGuardIfHelper(const Api& api) {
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
