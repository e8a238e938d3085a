// The syntax of a settings file, version 1. The loader reads by it, and cldoctor edits by it.

#ifndef SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_
#define SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_

#include <cstdint>
#include <string_view>

#include "loader/settings/table.h"

namespace switchyard {

// Its views point into the file's bytes.
struct SettingsLine {
  enum class Kind : uint8_t { kBlank, kComment, kSection, kAssignment };

  Kind kind = Kind::kBlank;
  std::string_view whole;    // As it is in the file, with its ending.
  std::string_view name;     // The section's pattern, or the setting's name as it was typed.
  std::string_view value;    // Without its quotes.
  std::string_view comment;  // From its # or ; on.
  const SettingRow* row = nullptr;

  // What is wrong with it. Such an assignment does not count. Such a section still does, or the
  // lines under it would apply to the wrong programs.
  const char* fault = nullptr;
};

// What keeps a whole file from being read, or nullptr.
const char* CheckSettingsFile(std::string_view content);

// Removes the first line, which ends in CR, LF or both. False at the end.
bool TakeSettingsLine(std::string_view& content, SettingsLine& line);

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_FILE_SYNTAX_H_
