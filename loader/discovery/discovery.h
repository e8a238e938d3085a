// Discovery builds the ordered lists of candidates, which are the drivers and layers that the
// loader may load, from the settings and the system's search locations. It loads nothing.

#ifndef SWITCHYARD_LOADER_DISCOVERY_DISCOVERY_H_
#define SWITCHYARD_LOADER_DISCOVERY_DISCOVERY_H_

#include <cstdint>
#include <string_view>

#include "loader/base/load_status.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/settings/settings.h"

namespace switchyard {

inline constexpr char kFallbackIsNeedless[] = "the vendors folder has a file of this name";

// Whether a filter with these patterns applies to a driver or layer. `manifest` may be empty.
bool FilterMatches(std::string_view patterns, std::string_view manifest, std::string_view library);

struct Candidate {
  Text source;   // The .icd or .lay path, the variable, or the registry key that names the library.
  Text library;  // Empty if the .icd or .lay file is unreadable or malformed.
  Outcome outcome = {LoadStatus::kUntried};
  bool from_manifest = false;
  bool stays_first = false;  // Its platforms stay first, in the order given, and are not sorted.
  bool is_fallback = false;  // To be tried only if the candidate before it fails.

  // Marks this candidate as a duplicate if it is a fallback and the candidate before it has loaded.
  // `previous` is that candidate, with its final outcome, or null.
  void SkipIfNeedlessFallback(const Candidate* previous);
};

enum class PlaceState : uint8_t { kFound, kEmpty, kAbsent, kUnreadable };

const char* NameOf(PlaceState state);

// A search location, such as a folder or a registry key.
struct Place {
  Text name;
  PlaceState state = PlaceState::kAbsent;
  Text detail;
};

struct Search {
  // Whether to fill `places`. The loader only logs its search locations, unless it writes a
  // start-up report for cldoctor.
  bool keeps_places = false;
  Vector<Place> places;
  Vector<Candidate> candidates;
  size_t refused = 0;  // The number of candidates that were dropped because of kMaxCandidates.
};

struct Candidates {
  Search drivers;
  Search layers;
};

// Finds the drivers and layers that a program with these settings would load. The installation
// prefix that is searched is the one that contains `loader_path`.
Candidates Discover(const Settings& settings, const Text& loader_path);

// Adds the drivers that the settings lead to, and marks those that a filter excludes.
void FindDrivers(const Settings& settings, const Text& loader_path, Search& search);

// Adds the drivers in the default search locations, ignoring all settings and filters.
void FindRegisteredDrivers(const Text& loader_path, Search& search);

// Adds the layers, starting with the innermost, which is the one nearest to the drivers.
void FindLayers(const Settings& settings, Search& search);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_DISCOVERY_H_
