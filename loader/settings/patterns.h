// The patterns of filters, sections and device names. A pattern matches a whole name, without
// regard to case, and * stands for any run of characters. An empty name matches nothing.

#ifndef SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_
#define SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_

#include <string_view>

namespace switchyard {

bool MatchesPattern(std::string_view pattern, std::string_view name);

// For comma-separated patterns.
bool MatchesAny(std::string_view patterns, std::string_view name);

// A pattern with a path separator is matched against the whole path. Any other is matched against
// the file's name, with or without `ending`.
bool MatchesFile(std::string_view patterns, std::string_view path, std::string_view ending = {});

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_
