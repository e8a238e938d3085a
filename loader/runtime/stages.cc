// This file implements the stages of start-up that run drivers' and layers' code: loading drivers,
// listing and choosing devices, and loading layers. It logs the load status of each library.

#include "loader/runtime/stages.h"

#include "loader/base/log.h"
#include "loader/choice/chosen_devices.h"
#include "loader/choice/ranking.h"
#include "loader/guard/marks.h"
#include "loader/on_demand/collect_platform_info.h"
#include "loader/on_demand/late_start.h"
#include "loader/on_demand/platform_cache.h"
#include "loader/on_demand/stand_in_calls.h"
#include "loader/os/process.h"
#include "loader/settings/process_rank.h"
#include "loader/settings/values.h"

namespace switchyard {
namespace {

constinit AttemptCounter layer_attempts[kMaxCandidates];

void LogOutcome(const Candidate& candidate) {
  const Outcome& outcome = candidate.outcome;
  const LogLevel fault =
      outcome.status == LoadStatus::kNoPlatforms ? LogLevel::kWarn : LogLevel::kError;
  Log(outcome.IsFault() ? fault : LogLevel::kInfo, "{} ({}): {}{}{}",
      {candidate.source, candidate.library, NameOf(outcome.status),
       outcome.detail.empty() ? "" : ": ", outcome.detail});
}

// Calls load(candidate, index) for each candidate that has not been ruled out, and logs the outcome
// of every candidate.
template <typename Load>
void LoadEach(Search& search, Load load) {
  const Candidate* previous = nullptr;
  for (Candidate& candidate : search.candidates) {
    candidate.SkipIfNeedlessFallback(previous);
    previous = &candidate;
    if (candidate.outcome.untried()) {
      candidate.outcome =
          load(candidate, static_cast<uint16_t>(&candidate - search.candidates.begin()));
    }
    LogOutcome(candidate);
  }
}

template <typename Load>
Outcome LoadAndLog(const Candidate& candidate, Load load) {
  // If the library crashes or hangs, this is the last line of the log, and it names the library.
  Log(LogLevel::kInfo, "loading {}", {candidate.library});
  const uint32_t began = os::Microseconds();
  Outcome outcome = load();
  Log(LogLevel::kDebug, "the load took {} us", {os::Microseconds() - began});
  return outcome;
}

Outcome LoadDriver(const Candidate& candidate, uint16_t number) {
  Driver& driver = Drivers().DriverFor(number, candidate.library, candidate.stays_first);
  switch (driver.state()) {
    case Driver::State::kCached:
    case Driver::State::kReady:
      return {LoadStatus::kOk, Text("from before the interruption")};
    case Driver::State::kFailed:
      return {LoadStatus::kLoadFailed, Text("from before the interruption")};
    case Driver::State::kUntried:
      if (!on_demand::HasCache()) break;
      if (Outcome cached = on_demand::TakeFromCache(driver, on_demand::StandInTable());
          !cached.untried()) {
        return cached;
      }
      break;
    case Driver::State::kStarting:
      break;
  }
  Outcome outcome =
      LoadAndLog(candidate, [&] { return Drivers().Start(driver, candidate.library); });
  if (outcome.ok() && on_demand::HasCache() && !driver.has_stand_ins) {
    on_demand::DropCache(driver, "works now");
  }
  return outcome;
}

DeviceList ListDevices(Platform& platform, DeviceNames names) {
  if (platform.driver->state() == Driver::State::kCached) {
    DeviceList cached = on_demand::CachedDevices(platform);
    // OCL_ICD_DEVICES hides a platform that has no device. A stale cache must not cause that, so an
    // empty cached list is checked with the driver.
    const bool would_hide = names == DeviceNames::kAsk && cached.devices.empty();
    const bool is_enough = !would_hide && names != DeviceNames::kAskWithHardwareIds;
    if (cached.state == DeviceList::State::kComplete && is_enough) return cached;
    on_demand::StartAndGetHandle(platform);
  }
  return QueryDevicesAsStep(platform, names);
}

// Returns the process's rank in a parallel job if a term such as gpu:rank needs it, and zero
// otherwise. Logs an error if the terms or the rank are malformed.
unsigned ProcessRankFor(std::string_view terms) {
  const SettingRow& row = RowOf(Setting::kDevices);
  if (const char* fault = CheckValue(row, terms))
    Log(LogLevel::kError, "{}", {DescribeFault(row, terms, fault)});
  if (!HasDeviceTerm(terms, DeviceTerm::Kind::kTypeByRank)) return 0;
  const ProcessRank rank = ReadProcessRank();
  if (rank.variable != nullptr) {
    const bool is_malformed = rank.number == kMalformedProcessRank;
    Log(is_malformed ? LogLevel::kError : LogLevel::kInfo, "{}={} is {} rank",
        {rank.variable, rank.value, is_malformed ? "not a valid" : "the"});
  }
  return rank.number;
}

// Fills `listed` with the platforms that programs will see. Returns false if memory ran out.
bool Choose(const StartOptions& options, const NodeInfo& node,
            const Vector<PlatformDevices>& platforms, Vector<Platform*>& listed) {
  if (!options.HasChoice()) {
    return std::ranges::all_of(
        platforms, [&](const PlatformDevices& one) { return listed.Append(one.platform); });
  }
  Vector<NumberedDevice> devices;
  if (!NumberDevices(platforms, node, options.device_terms, devices) ||
      !ChoosePlatforms(platforms, devices, listed)) {
    return false;
  }
  for (const NumberedDevice& device : devices) {
    Log(LogLevel::kInfo, "device {}:{} ({}): {}",
        {device.platform_number, device.number, device.name,
         device.hidden() ? "hidden" : "chosen"});
  }
  if (listed.empty()) {
    Log(LogLevel::kError, "{}={} matches no device; cldoctor lists them",
        {NameOf(Setting::kDevices), options.device_terms});
  }
  return true;
}

}  // namespace

void LoadDrivers(Search& drivers) {
  LoadEach(drivers, LoadDriver);
  if (Drivers().platforms().empty()) {
    Log(LogLevel::kError, "no platforms were found; cldoctor can tell why");
  }
}

Vector<PlatformDevices> ListPlatformDevices(const StartOptions& options, bool lists_all_devices) {
  auto& all = Drivers().platforms();
  const auto can_move = [](const Platform& platform) { return !platform.driver->stays_first; };
  const bool sorts = options.sorts_platforms && std::ranges::count_if(all, can_move) > 1;
  // The cache needs device lists only if there are several platforms. The lists serve to avoid
  // loading the drivers that a program does not use.
  const bool asks_all =
      lists_all_devices || options.HasChoice() || (options.fills_cache && all.size() > 1);
  const DeviceNames names =
      lists_all_devices ? DeviceNames::kAskWithHardwareIds : NamesFor(options.device_terms);

  Vector<PlatformDevices> platforms;
  if (!platforms.Resize(all.size())) return {};
  for (size_t index = 0; index < all.size(); ++index) {
    platforms[index].platform = &all[index];
    if (asks_all || (sorts && can_move(all[index]))) {
      platforms[index].list = ListDevices(all[index], names);
    }
  }
  return platforms;
}

Vector<Text> CollectInfoForCache(const StartOptions& options,
                                 const Vector<PlatformDevices>& platforms) {
  Vector<Text> infos;
  if (!options.fills_cache) return infos;
  for (const auto& [platform, list] : platforms) {
    infos.Append(on_demand::CollectPlatformInfo(*platform, list, NamesFor(options.device_terms)));
  }
  return infos;
}

NodeInfo RankAndChoose(const StartOptions& options, Vector<PlatformDevices>& platforms) {
  if (options.sorts_platforms) {
    Log(LogLevel::kDebug, "ordering platforms by their devices");
    SortByDevices(platforms);
  }
  const NodeInfo node = {NumberPlatforms(platforms), ProcessRankFor(options.device_terms)};
  if (options.HasChoice()) choice::SetTerms(options.device_terms, node);

  // If memory runs out, every platform stays listed. The functions of chosen_devices.h still hide
  // the devices that were not chosen.
  if (Vector<Platform*> listed; !platforms.empty() && Choose(options, node, platforms, listed)) {
    Drivers().SetListed(listed);
  }
  if (!Drivers().listed().empty() && Drivers().OrDefault(nullptr) == nullptr) {
    Log(LogLevel::kWarn, "{} names no platform", {NameOf(Setting::kDefaultPlatform)});
  }
  return node;
}

DispatchTable BuildBottomTable(const DispatchTable& plain, const StartOptions& options) {
  DispatchTable table = plain;
  if (on_demand::HasCache()) {
    table.clGetDeviceInfo = on_demand::GetDeviceInfo;
    table.clGetContextInfo = on_demand::GetContextInfo;
  }
  // The guard hooks these two functions to cover a platform's first device query. With
  // OCL_ICD_DEVICES, start-up has already queried every platform, so the guard's hooks are not
  // needed.
  if (options.HasChoice()) {
    table.clGetDeviceIDs = choice::GetDeviceIds;
    table.clCreateContextFromType = choice::CreateContextFromType;
  } else if (guard::MarksAreEnabled() &&
             !std::ranges::all_of(Drivers().platforms(), &Platform::WasAskedForDevices)) {
    table.clGetDeviceIDs = guard::GetDeviceIds;
    table.clCreateContextFromType = guard::CreateContextFromType;
  }
  return table;
}

void LoadLayers(const StartOptions& options, Search& layers, LayerChain& chain) {
  LoadEach(layers, [&](const Candidate& candidate, uint16_t number) -> Outcome {
    if (layer_attempts[number].Begin() == AttemptCounter::Attempt::kRefused) {
      return {LoadStatus::kLoadFailed, Text(kInterruptedTwice)};
    }
    Announce({candidate.library, number, /*is_layer=*/true});
    Outcome outcome = LoadAndLog(
        candidate, [&] { return chain.Add(candidate.library, options.uses_legacy_layer_init); });
    layer_attempts[number].Finish();
    return outcome;
  });
}

}  // namespace switchyard
