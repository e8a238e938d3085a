// Implements the first step of a diagnosis, which loads no driver or layer. It reads the settings,
// and finds the drivers and layers with the loader's own search code.

#include "loader/os/library.h"
#include "tools/cldoctor/diagnosis/diagnosis.h"

namespace switchyard::doctor {
namespace {

void IgnoreFilters(Source source, const Settings& settings, Setting disable, Found& found) {
  for (Entry& entry : found.entries) {
    if (entry.result.status != LoadStatus::kFiltered || entry.library.empty()) continue;
    const auto still_hides = [&](const Assignment& assignment) {
      return assignment.state == Assignment::State::kInForce &&
             assignment.origin.source >= source && Hides(assignment, entry, disable);
    };
    if (std::ranges::none_of(settings.assignments(), still_hides)) entry.result = {};
  }
}

}  // namespace

Text PrefixLoader(const Prober& prober) {
  const LoaderIdentity& loader = prober.system_loader();
  return loader.IsSwitchyard() ? Text(loader.path) : os::OwnPath();
}

Diagnosis Discover(const Prober& prober, const Strings& program_names) {
  const Text loader_path = PrefixLoader(prober);
  Diagnosis diagnosis = {.settings = SettingsOf(program_names, loader_path),
                         .loader = prober.system_loader()};
  Search drivers = {.keeps_places = true};
  Search layers = {.keeps_places = true};
  Search registered;
  FindDrivers(diagnosis.settings, loader_path, drivers);
  FindLayers(diagnosis.settings, layers);
  FindRegisteredDrivers(loader_path, registered);
  diagnosis.drivers = Found(drivers);
  diagnosis.layers = Found(layers);
  diagnosis.registered = Found(registered);
  return diagnosis;
}

std::vector<Entry> Diagnosis::AllDrivers() const {
  std::vector<Entry> known = drivers.entries;
  for (const Entry& driver : registered.entries) {
    const auto is_same = [&](const Entry& entry) {
      return entry.source == driver.source && entry.library == driver.library;
    };
    if (std::ranges::none_of(drivers.entries, is_same)) known.push_back(driver);
  }
  return known;
}

bool Hides(const Assignment& assignment, const Entry& entry, Setting disable) {
  if (assignment.setting == disable) return entry.Matches(assignment.value);
  return assignment.setting == Setting::kDriversSelect && disable == Setting::kDriversDisable &&
         HasItems(assignment.value, ',') && !entry.Matches(assignment.value);
}

void IgnoreFiltersNearerThan(Source source, Diagnosis& diagnosis) {
  IgnoreFilters(source, diagnosis.settings, Setting::kDriversDisable, diagnosis.drivers);
  IgnoreFilters(source, diagnosis.settings, Setting::kLayersDisable, diagnosis.layers);
}

}  // namespace switchyard::doctor
