// The settings in force for one program, read once from the environment and the settings files.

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

// Nearest first. The named file is that of OCL_ICD_SETTINGS, which replaces the three after it.
enum class Source : uint8_t { kEnvironment, kNamedFile, kUser, kPrefix, kSystem };

struct SettingsFile {
  Source source;
  Text path;
  os::FileResult result;
  Text content;
};

// Where something was said. Its views last as long as the Settings do.
struct Origin {
  Source source = Source::kEnvironment;
  std::string_view path;
  unsigned line = 0;
  std::string_view section;  // Empty at the top of a file.
};

// One variable, or one good line of a file.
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
  // Those of this process, whose loader is at `loader_path`.
  explicit Settings(const Text& loader_path) : Settings(loader_path, nullptr) {}

  // Those that a program with these paths or names would have.
  Settings(const Text& loader_path, const Vector<Text>* program_names);

  // Trimmed, and empty if nothing sets it.
  std::string_view Get(Setting setting) const;

  // The nearest assignment that is in force, or null.
  const Assignment* Find(Setting setting) const;

  bool IsOn(Setting setting) const;
  bool Is(Setting setting, std::string_view choice) const;

  bool privileged() const { return privileged_; }

  // False if memory ran out. A lost filter would load what the user has ruled out.
  bool complete() const { return complete_; }

  // Each has the nearest source first.
  const Vector<Assignment>& assignments() const { return assignments_; }
  const Vector<SettingsFile>& files() const { return files_; }
  const Vector<BadLine>& bad_lines() const { return bad_lines_; }

  LogLevel RequestedLogLevel() const;
  bool SortsPlatforms() const;

  // Zero if none is set.
  unsigned GuardTimeoutSeconds() const;

  // Past the end of any list if the value is malformed.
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
  uint32_t nearest_[kSettingCount] = {};  // One more than an index into assignments_, or zero.
  Text sums_[kSettingCount];              // For those that add up, once they have a second value.
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_SETTINGS_SETTINGS_H_
