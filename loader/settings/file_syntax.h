// This header parses the syntax of a settings file, version 1. The loader uses it to read the
// files, and cldoctor uses it to edit them.

#ifndef SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_
#define SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_

#include <cstdint>
#include <string_view>

#include "loader/settings/table.h"

namespace switchyard {

// One parsed line. Its string views point into the file's content.
struct SettingsLine {
  enum class Kind : uint8_t { kBlank, kComment, kSection, kAssignment };

  Kind kind = Kind::kBlank;
  std::string_view whole;    // The line as it is in the file, with its line ending.
  std::string_view name;     // The section's pattern, or the setting's name as it was typed.
  std::string_view value;    // Without its quotes.
  std::string_view comment;  // The comment, including its # or ;.
  const SettingRow* row = nullptr;

  // An error message, or null if the line is valid. An assignment with an error is ignored. A
  // section heading with an error still starts a section, because otherwise the lines under it
  // would apply to the wrong programs.
  const char* fault = nullptr;
};

// Returns an error message if the whole file is unusable, and nullptr otherwise.
const char* CheckSettingsFile(std::string_view content);

// Removes the first line of `content` and parses it. A line ends in CR, LF or both. Returns false
// if `content` is empty.
bool TakeSettingsLine(std::string_view& content, SettingsLine& line);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_
