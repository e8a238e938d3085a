// This file decides where to look for drivers and layers, and in which order, from settings such as
// OCL_ICD_VENDORS. It then applies the filters that select or disable them.

#include "loader/discovery/discovery.h"

#include "loader/base/strings.h"
#include "loader/discovery/collector.h"
#include "loader/settings/patterns.h"

namespace switchyard {
namespace {

void AddLibraries(const Settings& settings, Setting setting, Collector& collector) {
  std::string_view list = settings.Get(setting);
  for (std::string_view library; TakeItem(list, os::kListSeparator, library);) {
    collector.AddLibrary(NameOf(setting), library);
  }
}

std::string_view VendorsFolder(const Settings& settings) {
  const std::string_view folder = settings.Get(Setting::kVendorPath);
  return folder.empty() ? os::SystemVendorsFolder() : folder;
}

// Adds a .icd file that a variable names. As in ocl-icd, a name with no folder is looked for in the
// vendors folder first, and then in the working folder.
void AddNamedManifest(const Settings& settings, Text path, Collector& collector) {
  const std::string_view vendors = VendorsFolder(settings);
  bool in_vendors = false;
  if (os::FileNameOf(path) == path.view() && !vendors.empty()) {
    Text installed = os::JoinPath(vendors, path);
    in_vendors = os::MayExist(installed.c_str());
    if (in_vendors) collector.AddManifest(std::move(installed));
  }
  if (os::MayExist(path.c_str())) {
    collector.AddManifest(std::move(path), in_vendors);
  } else if (!in_vendors) {
    collector.AddPlace(path, {os::FileStatus::kAbsent, {}}, 0);
  }
}

// Guesses whether a path that is not a readable folder was meant as a library. A name with no
// folder counts as a library, because the dynamic linker may still find it.
bool LooksLikeLibrary(std::string_view path) {
  const std::string_view name = os::FileNameOf(path);
  return name == path || MatchesAny("*.so,*.so.*,*.dll", name);
}

// Adds a name with no folder that came from a settings file. Such a name never refers to the
// working folder, because a settings file applies wherever a program is started.
void AddBareNameFromFile(const Settings& settings, Setting setting, std::string_view name,
                         Collector& collector) {
  const std::string_view vendors = VendorsFolder(settings);
  if (!collector.IsManifestName(name)) {
    collector.AddLibrary(NameOf(setting), name);
  } else if (!vendors.empty()) {
    collector.AddManifest(os::JoinPath(vendors, name));
  } else {
    collector.AddPlace(name, {os::FileStatus::kAbsent, {}}, 0);
  }
}

// Adds the items of a setting that lists folders, .icd files and libraries.
void AddVendors(const Settings& settings, Setting setting, Collector& collector) {
  std::string_view list = settings.Get(setting);
  for (std::string_view item; TakeItem(list, os::kListSeparator, item);) {
    if (settings.Find(setting)->origin.source != Source::kEnvironment && !os::IsAbsolute(item)) {
      AddBareNameFromFile(settings, setting, item, collector);
      continue;
    }
    Text path(item);
    os::FileResult as_folder = collector.TryFolder(path);
    if (as_folder.status == os::FileStatus::kOk) continue;
    if (collector.IsManifestName(item)) {
      AddNamedManifest(settings, std::move(path), collector);
    } else if (as_folder.status == os::FileStatus::kWrongKind || LooksLikeLibrary(item)) {
      collector.AddLibrary(NameOf(setting), item);
    } else {
      collector.AddPlace(item, std::move(as_folder), 0);
    }
  }
}

void AddDefaultSources(bool trust_user, const Text& loader_path, Collector& collector) {
  if (trust_user) os::ListUserDrivers(collector);
  os::ListPrefixDrivers(loader_path, collector);
  os::ListSystemDrivers(collector);
}

enum class Keep : bool { kMatches, kOthers };

void Filter(const Settings& settings, Setting setting, Keep keep, Search& search) {
  const std::string_view patterns = settings.Get(setting);
  if (!HasItems(patterns, ',')) return;
  for (Candidate& candidate : search.candidates) {
    const std::string_view manifest = candidate.from_manifest ? candidate.source.view() : "";
    const bool matches = FilterMatches(patterns, manifest, candidate.library);
    if (matches == (keep == Keep::kMatches)) continue;
    candidate.outcome = {
        LoadStatus::kFiltered,
        Format("{} {}", {matches ? "matches" : "does not match", NameOf(setting)})};
  }
}

}  // namespace

bool FilterMatches(std::string_view patterns, std::string_view manifest, std::string_view library) {
  const std::string_view ending = Tail(manifest, manifest.rfind('.'));
  return MatchesFile(patterns, manifest, ending) || MatchesFile(patterns, library);
}

void Candidate::SkipIfNeedlessFallback(const Candidate* previous) {
  if (!is_fallback || previous == nullptr || !previous->outcome.ok()) return;
  outcome = {LoadStatus::kDuplicate, Text(kFallbackIsNeedless)};
}

const char* NameOf(PlaceState state) {
  static constexpr const char* kNames[] = {"found", "empty", "absent", "unreadable"};
  return kNames[static_cast<int>(state)];
}

void FindDrivers(const Settings& settings, const Text& loader_path, Search& search) {
  Collector collector(".icd", search);
  AddLibraries(settings, Setting::kFilenames, collector);
  for (Candidate& candidate : search.candidates) candidate.stays_first = true;
  // In the Khronos loader, an empty OCL_ICD_VENDORS means "load only OCL_ICD_FILENAMES".
  const bool only_filenames =
      !search.candidates.empty() && settings.Find(Setting::kVendors) != nullptr;
  AddVendors(settings, Setting::kAddVendors, collector);
  if (only_filenames || !settings.Get(Setting::kVendors).empty()) {
    AddVendors(settings, Setting::kVendors, collector);
  } else if (!settings.Get(Setting::kVendorPath).empty()) {
    AddVendors(settings, Setting::kVendorPath, collector);
  } else {
    AddDefaultSources(!settings.privileged(), loader_path, collector);
  }
  Filter(settings, Setting::kDriversSelect, Keep::kMatches, search);
  Filter(settings, Setting::kDriversDisable, Keep::kOthers, search);
}

void FindRegisteredDrivers(const Text& loader_path, Search& search) {
  Collector collector(".icd", search);
  AddDefaultSources(/*trust_user=*/true, loader_path, collector);
}

void FindLayers(const Settings& settings, Search& search) {
  Collector collector(".lay", search);
  if (const std::string_view folder = settings.Get(Setting::kLayerPath); !folder.empty()) {
    collector.AddFolder(Text(folder));
  } else {
    os::ListSystemLayers(collector);
  }
  AddLibraries(settings, Setting::kLayers, collector);
  Filter(settings, Setting::kLayersDisable, Keep::kOthers, search);
}

Candidates Discover(const Settings& settings, const Text& loader_path) {
  Candidates candidates;
  candidates.drivers.keeps_places = candidates.layers.keeps_places =
      settings.Find(Setting::kStartupReport) != nullptr;
  FindDrivers(settings, loader_path, candidates.drivers);
  FindLayers(settings, candidates.layers);
  return candidates;
}

}  // namespace switchyard
