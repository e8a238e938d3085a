// This file holds the process's one DriverSet. It tracks each driver's state as the driver starts,
// and adds the driver's platforms to the list that programs see.

#include "loader/driver/driver_set.h"

#include <algorithm>

#include "loader/base/compiler.h"
#include "loader/base/log.h"
#include "loader/driver/platform_query.h"

namespace switchyard {
namespace {

constinit DriverSet the_set;

}  // namespace

DriverSet& Drivers() { return the_set; }

void DriverSet::Configure(const OwnEntryPoints& own, const StartOptions& options) {
  opener_.own = &own;
  opener_.skips_extension_query = options.skips_extension_query;
  default_index_ = options.default_platform;
}

Driver& DriverSet::DriverFor(uint16_t number, std::string_view library, bool stays_first) {
  while (drivers_.size() <= number) drivers_.Append({});
  Driver& driver = drivers_[number];
  if (driver.state() != Driver::State::kUntried) return driver;

  driver = {.number = number, .stays_first = stays_first};
  char* name = library_names_.end();
  if (library_names_.Resize(library_names_.size() + library.size())) {
    std::copy(library.begin(), library.end(), name);
    driver.library = {name, library.size()};
  }
  return driver;
}

Outcome DriverSet::Start(Driver& driver, const Text& library) {
  const AttemptCounter::Attempt attempt = driver.start_attempts.Begin();
  driver.set_state(Driver::State::kStarting);
  Outcome outcome = Load(driver, library, attempt);
  driver.set_state(outcome.ok() ? Driver::State::kReady : Driver::State::kFailed);
  return outcome;
}

Outcome DriverSet::Load(Driver& driver, const Text& library, AttemptCounter::Attempt attempt) {
  using Attempt = AttemptCounter::Attempt;
  if (attempt == Attempt::kRefused) return {LoadStatus::kLoadFailed, Text(kInterruptedTwice)};
  if (attempt == Attempt::kAfterFork) {
    return {LoadStatus::kLoadFailed, Text("the process was forked while it was starting")};
  }
  if (library.empty()) return {LoadStatus::kLoadFailed, Text(kOutOfMemory)};

  Announce(driver.AsActive());
  OpenedDriver opened = opener_.Open(library, attempt == Attempt::kAfterInterruption);
  driver.lookup = opened.lookup;
  driver.reported_platforms = opened.reported_platforms;
  for (const AcceptedPlatform& found : opened.platforms) {
    Platform* platform = driver.has_stand_ins ? FindStandIn(driver, found.index_in_driver)
                                              : Add(driver, found.index_in_driver, found.suffix);
    if (platform == nullptr) continue;
    if (!driver.has_stand_ins) platform->handle = found.id;
    platform->version = found.version;
    AtomicStore<kRelease>(platform->id_, found.id);
  }
  return std::move(opened.outcome);
}

Platform* DriverSet::Add(Driver& driver, uint16_t index_in_driver, std::string_view suffix) {
  Platform* platform = platforms_.Append({.driver = &driver, .index_in_driver = index_in_driver});
  if (platform == nullptr) return nullptr;
  if (suffix.size() <= kMaxSuffixBytes) {
    std::copy(suffix.begin(), suffix.end(), platform->suffix);
  } else {
    Log(LogLevel::kWarn, "refused a suffix past the limit of {} bytes", {kMaxSuffixBytes});
  }
  listed_.Append(platform);
  return platform;
}

Platform* DriverSet::AddStandIn(Driver& driver, const DispatchTable& table,
                                std::string_view suffix) {
  const bool follows_sibling = !platforms_.empty() && platforms_.back().driver == &driver;
  Platform* platform =
      Add(driver, follows_sibling ? platforms_.back().index_in_driver + 1 : 0, suffix);
  if (platform == nullptr) return nullptr;
  platform->stand_in.table = &table;
  platform->handle = reinterpret_cast<cl_platform_id>(&platform->stand_in);
  driver.has_stand_ins = true;
  driver.set_state(Driver::State::kCached);
  return platform;
}

Platform* DriverSet::FindStandIn(const Driver& driver, uint16_t index_in_driver) {
  for (Platform& platform : platforms_) {
    if (platform.driver == &driver && platform.index_in_driver == index_in_driver) return &platform;
  }
  return nullptr;
}

Platform* DriverSet::Find(cl_platform_id handle) {
  Platform* found = std::ranges::find(platforms_, handle, &Platform::handle);
  return found != platforms_.end() ? found : nullptr;
}

void DriverSet::SetListed(const Vector<Platform*>& platforms) {
  if (listed_.Resize(platforms.size())) std::ranges::copy(platforms, listed_.begin());
}

cl_platform_id DriverSet::OrDefault(cl_platform_id handle) const {
  if (handle != nullptr || default_index_ >= listed_.size()) return handle;
  return listed_[default_index_]->handle;
}

cl_platform_id DriverSet::NamedBy(const cl_context_properties* properties) {
  const cl_context_properties* value = FindPlatformProperty(properties);
  if (value == nullptr) return OrDefault(nullptr);
  auto* handle = reinterpret_cast<cl_platform_id>(*value);
  return Find(handle) != nullptr ? handle : nullptr;
}

bool DriverSet::IsAnyStarting() const {
  return std::ranges::find(drivers_, Driver::State::kStarting, &Driver::state) != drivers_.end();
}

}  // namespace switchyard
