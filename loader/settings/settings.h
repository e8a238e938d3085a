// Settings holds the settings that are in force for one program. It reads them once, from the
// environment and the settings files.

#ifndef SWITCHYARD_LOADER_SETTINGS_SETTINGS_H_
#define SWITCHYARD_LOADER_SETTINGS_SETTINGS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/log.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"
#include "loader/os/files.h"
#include "loader/settings/file_syntax.h"
#include "loader/settings/table.h"

namespace switchyard {

// The sources of settings, in order of precedence. The "nearest" source is the one that comes first
// here. kNamedFile is the file that OCL_ICD_SETTINGS names, which replaces the three files after
// it.
enum class Source : uint8_t { kEnvironment, kNamedFile, kUser, kPrefix, kSystem };

struct SettingsFile {
  Source source;
  Text path;
  os::FileResult result;
  Text content;
};

// Where an assignment or a bad line comes from. The string views are valid as long as the Settings
// object is.
struct Origin {
  Source source = Source::kEnvironment;
  std::string_view path;
  unsigned line = 0;
  std::string_view section;  // Empty at the top of a file.
};

// One environment variable, or one valid assignment in a file.
struct Assignment {
  enum class State : uint8_t { kInForce, kOverridden, kIgnored, kForOtherPrograms };

  Setting setting;
  State state;
  Origin origin;
  Text value;
};

struct BadLine {
  Origin origin;
  SettingsLine line;

  Text Describe() const;
};

class Settings {
 public:
  // Reads the settings of this process, whose loader is at `loader_path`.
  explicit Settings(const Text& loader_path) : Settings(loader_path, nullptr) {}

  // Reads the settings that a program with these paths or names would have. Null means this
  // process.
  Settings(const Text& loader_path, const Vector<Text>* program_names);

  // Returns the setting's value, trimmed. The value is empty if nothing sets it.
  std::string_view Get(Setting setting) const;

  // The nearest assignment that is in force, or null.
  const Assignment* Find(Setting setting) const;

  bool IsOn(Setting setting) const;
  bool Is(Setting setting, std::string_view choice) const;

  bool privileged() const { return privileged_; }

  // False if memory ran out. The settings must then not be used, because a lost filter would load a
  // library that the user has excluded.
  bool complete() const { return complete_; }

  // Each of these lists has the nearest source first.
  const Vector<Assignment>& assignments() const { return assignments_; }
  const Vector<SettingsFile>& files() const { return files_; }
  const Vector<BadLine>& bad_lines() const { return bad_lines_; }

  LogLevel RequestedLogLevel() const;
  bool SortsPlatforms() const;

  // Returns zero if OCL_ICD_GUARD_TIMEOUT is unset or invalid.
  unsigned GuardTimeoutSeconds() const;

  // If OCL_ICD_DEFAULT_PLATFORM is malformed, returns an index past the end of any list.
  unsigned DefaultPlatformIndex() const;

  void LogAll() const;

 private:
  void TakeVariable(std::string_view entry);
  void ReadFiles(const Text& loader_path);
  void ReadFile(Source source, Text path, const Text* loader_path = nullptr);
  void TakeLines(const SettingsFile& file, const Vector<Text>& program_names);
  void Assign(const SettingRow& row, const Origin& origin, std::string_view value, bool applies);

  bool privileged_;
  bool complete_ = true;
  Vector<Assignment> assignments_;
  Vector<SettingsFile> files_;
  Vector<BadLine> bad_lines_;
  // For each setting, one more than the index in assignments_ of its nearest assignment in force.
  // Zero if the setting has no such assignment.
  uint32_t nearest_[kSettingCount] = {};
  // The comma-joined values of each setting that combines its sources. Empty until the setting has
  // a second value.
  Text joined_values_[kSettingCount];
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_SETTINGS_H_
