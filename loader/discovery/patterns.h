// The patterns of the select and disable variables.

#ifndef SWITCHYARD_LOADER_DISCOVERY_PATTERNS_H_
#define SWITCHYARD_LOADER_DISCOVERY_PATTERNS_H_

#include <string_view>

namespace switchyard {

// Whether one of the comma-separated patterns matches the whole name, without regard to case.
// A * stands for any run of characters. An empty name matches nothing.
bool MatchesAny(std::string_view patterns, std::string_view name);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_PATTERNS_H_
