// Turns the settings and the system's sources into an ordered list. It loads nothing.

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
  Text source;   // The .icd or .lay path, the variable, or the registry key.
  Text library;  // Empty for a bad manifest.
  Outcome outcome = {LoadStatus::kUntried};
  bool from_manifest = false;
  bool keeps_place = false;  // Its platforms stay first, in the order given.
  bool is_fallback = false;  // To be tried only if the candidate before it fails.

  // `previous` is the candidate before it, or null, and has its final outcome.
  void SkipIfNeedlessFallback(const Candidate* previous);
};

enum class PlaceState : uint8_t { kFound, kEmpty, kAbsent, kUnreadable };

const char* NameOf(PlaceState state);

struct Place {
  Text name;
  PlaceState state = PlaceState::kAbsent;
  Text detail;
};

struct Search {
  bool keeps_places = false;  // The loader itself only logs them, unless it gives an account.
  Vector<Place> places;
  Vector<Candidate> candidates;
  size_t refused = 0;  // How many more there were, past kMaxCandidates.
};

struct Candidates {
  Search drivers;
  Search layers;
};

// All that a program with these settings would load. The prefix is that of `loader_path`.
Candidates Discover(const Settings& settings, const Text& loader_path);

// Each adds to `search`.
void FindDrivers(const Settings& settings, const Text& loader_path, Search& search);

// The places that count when no setting replaces them, with no filter.
void FindRegisteredDrivers(const Text& loader_path, Search& search);

// Innermost first.
void FindLayers(const Settings& settings, Search& search);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_DISCOVERY_H_
