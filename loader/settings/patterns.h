// These functions match the patterns that are used in filters, in the section headings of settings
// files, and for device names.
//
// A pattern matches a whole name, without regard to case, and * stands for any run of characters.
// An empty name matches no pattern.

#ifndef SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_
#define SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_

#include <string_view>

namespace switchyard {

bool MatchesPattern(std::string_view pattern, std::string_view name);

// Whether any of the comma-separated patterns matches `name`.
bool MatchesAny(std::string_view patterns, std::string_view name);

// Whether any of the comma-separated patterns matches the file. A pattern with a folder separator
// is matched against the whole path. Any other pattern is matched against the file's name, with or
// without `ending`.
bool MatchesFile(std::string_view patterns, std::string_view path, std::string_view ending = {});

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_PATTERNS_H_
