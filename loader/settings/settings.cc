// This file reads the environment and the settings files, and decides which assignment of each
// setting is in force. It also interprets the values of some settings.

#include "loader/settings/settings.h"

#include <climits>

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/process.h"
#include "loader/os/sources.h"
#include "loader/settings/patterns.h"
#include "loader/settings/values.h"

namespace switchyard {
namespace {

bool IsIgnoredWhenPrivileged(const SettingRow& row, Source source) {
  const bool is_users = source != Source::kPrefix && source != Source::kSystem;
  return is_users && (!os::kConventions.user_owns_privileged_process || row.loads_code);
}

bool IsForProgram(std::string_view section, const Vector<Text>& program_names) {
  return std::ranges::any_of(program_names, [&](const Text& name) {
    return MatchesFile(section, name, os::kConventions.program_ending);
  });
}

Text Describe(const Origin& origin) {
  if (origin.source == Source::kEnvironment) return Text("the environment");
  return Format("{}:{}", {origin.path, origin.line});
}

}  // namespace

Text BadLine::Describe() const {
  if (line.row != nullptr) return DescribeFault(*line.row, line.value, line.fault);
  const bool has_name = !line.name.empty() && line.name.find('\0') == std::string_view::npos;
  return has_name ? Format("{}: {}", {line.name, line.fault}) : Text(line.fault);
}

Settings::Settings(const Text& loader_path, const Vector<Text>* program_names)
    : privileged_(os::IsPrivileged()) {
  const auto take = [](std::string_view entry, void* self) {
    static_cast<Settings*>(self)->TakeVariable(entry);
  };
  os::ListVariables(kSettingInitial, take, this);
  ReadFiles(loader_path);

  Vector<Text> own_names;
  for (const SettingsFile& file : files_) {
    if (file.content.empty()) continue;
    if (program_names == nullptr) {
      complete_ &= os::ListProgramNames(own_names);
      program_names = &own_names;
    }
    TakeLines(file, *program_names);
  }
}

void Settings::TakeVariable(std::string_view entry) {
  const std::string_view name = TakeUntil(entry, '=');
  const SettingRow* row = FindSetting(name);
  // As with getenv, letter case matters, and the first entry wins if a variable occurs twice.
  if (row != nullptr && name == row->name && Find(row->setting) == nullptr) {
    Assign(*row, {}, entry, /*applies=*/true);
  }
}

void Settings::ReadFiles(const Text& loader_path) {
  if (Find(Setting::kSettingsFile) != nullptr) {
    return ReadFile(Source::kNamedFile, Text(Get(Setting::kSettingsFile)));
  }
  if (os::kConventions.user_owns_privileged_process || !privileged_)
    ReadFile(Source::kUser, os::UserSettingsFile());
  ReadFile(Source::kPrefix, os::PrefixSettingsFile(loader_path), &loader_path);
  ReadFile(Source::kSystem, Text(os::SystemSettingsFile()));
}

// If `loader_path` is given, the file is read only if os::CheckPrefixPath finds it as trustworthy
// as the loader's own file.
void Settings::ReadFile(Source source, Text path, const Text* loader_path) {
  complete_ &= !path.failed();
  if (path.empty()) return;
  SettingsFile file = {source, std::move(path)};
  if (loader_path != nullptr) file.result = os::CheckPrefixPath(*loader_path, file.path);
  if (file.result.status == os::FileStatus::kOk) {
    file.result = os::ReadFile(file.path.c_str(), kMaxSettingsBytes + 1, file.content);
  }
  complete_ &= !file.content.failed();
  if (const char* fault = CheckSettingsFile(file.content)) {
    file.result = {os::FileStatus::kUnreadable, Text(fault)};
  }
  if (file.result.status != os::FileStatus::kOk) file.content.Truncate(0);
  complete_ &= files_.Append(std::move(file)) != nullptr;
}

void Settings::TakeLines(const SettingsFile& file, const Vector<Text>& program_names) {
  Origin origin = {file.source, file.path};
  bool applies = true;
  std::string_view rest = file.content;
  for (SettingsLine line; TakeSettingsLine(rest, line);) {
    ++origin.line;
    if (line.kind == SettingsLine::Kind::kSection) {
      origin.section = line.name;
      applies = IsForProgram(line.name, program_names);
    }
    if (line.fault != nullptr) {
      bad_lines_.Append({origin, line});
    } else if (line.kind == SettingsLine::Kind::kAssignment) {
      Assign(*line.row, origin, line.value, applies);
    }
  }
}

// Sources are read in order of precedence, so an earlier source wins. Within one file the last line
// wins, so a section overrides the lines at the top of the file.
void Settings::Assign(const SettingRow& row, const Origin& origin, std::string_view value,
                      bool applies) {
  using State = Assignment::State;
  const auto index = static_cast<size_t>(row.setting);
  Assignment* added = assignments_.Append({row.setting, State::kInForce, origin, Text(value)});
  complete_ &= added != nullptr && !added->value.failed();
  if (!complete_) return;

  Assignment* existing = nearest_[index] != 0 ? &assignments_[nearest_[index] - 1] : nullptr;
  Text& joined = joined_values_[index];
  if (!applies) {
    added->state = State::kForOtherPrograms;
  } else if (privileged_ && IsIgnoredWhenPrivileged(row, origin.source)) {
    added->state = State::kIgnored;
  } else if (existing != nullptr && row.combine == Combine::kJoinValues) {
    if (joined.empty()) joined.Append(existing->value);
    joined.AppendFormat(",{}", {value});
    complete_ &= !joined.failed();
  } else if (existing != nullptr && existing->origin.source != origin.source) {
    added->state = State::kOverridden;
  } else {
    if (existing != nullptr) existing->state = State::kOverridden;
    nearest_[index] = static_cast<uint32_t>(assignments_.size());
  }
}

std::string_view Settings::Get(Setting setting) const {
  const Assignment* nearest = Find(setting);
  if (nearest == nullptr) return {};
  const Text& joined = joined_values_[static_cast<size_t>(setting)];
  return Trim(joined.empty() ? nearest->value : joined);
}

const Assignment* Settings::Find(Setting setting) const {
  const uint32_t number = nearest_[static_cast<size_t>(setting)];
  return number != 0 ? &assignments_[number - 1] : nullptr;
}

bool Settings::IsOn(Setting setting) const { return MeansOn(Get(setting)); }

bool Settings::Is(Setting setting, std::string_view choice) const {
  return EqualsIgnoringCase(Get(setting), choice);
}

LogLevel Settings::RequestedLogLevel() const {
  if (!Get(Setting::kLog).empty()) {
    for (size_t level = 0; level < std::size(kLogLevelNames); ++level) {
      if (Is(Setting::kLog, kLogLevelNames[level])) return static_cast<LogLevel>(level);
    }
    // Any other value except 0 also turns the log on.
    return Is(Setting::kLog, "0") ? LogLevel::kOff : LogLevel::kInfo;
  }
  if (IsOn(Setting::kEnableTrace)) return LogLevel::kDebug;
  if (Find(Setting::kDebug) == nullptr) return LogLevel::kOff;
  // OCL_ICD_DEBUG is ocl-icd's bit mask: 1 is for warnings, 2 is for progress, and higher bits are
  // for more detail.
  unsigned mask = 1;
  ParseNumber(Get(Setting::kDebug), mask);
  if (mask >= 4) return LogLevel::kDebug;
  if (mask >= 2) return LogLevel::kInfo;
  return mask == 1 ? LogLevel::kWarn : LogLevel::kOff;
}

bool Settings::SortsPlatforms() const {
  return os::kConventions.ranks_drivers ? Is(Setting::kPlatformSort, "devices")
                                        : !Is(Setting::kPlatformSort, "none");
}

unsigned Settings::GuardTimeoutSeconds() const {
  const std::string_view value = Get(Setting::kGuardTimeout);
  unsigned seconds = 0;
  if (CheckValue(RowOf(Setting::kGuardTimeout), value) == nullptr) ParseNumber(value, seconds);
  return seconds;
}

unsigned Settings::DefaultPlatformIndex() const {
  const Assignment* assignment = Find(Setting::kDefaultPlatform);
  const std::string_view value = Get(Setting::kDefaultPlatform);
  // In the environment an empty value is malformed, as it is for ocl-icd.
  if (assignment == nullptr || (value.empty() && assignment->origin.source != Source::kEnvironment))
    return 0;
  unsigned index = 0;
  return ParseNumber(value, index) ? index : UINT_MAX;
}

void Settings::LogAll() const {
  if (!IsLogging(LogLevel::kError)) return;
  for (const SettingsFile& file : files_) {
    if (file.result.status == os::FileStatus::kOk) {
      Log(LogLevel::kInfo, "read {}", {file.path});
    } else if (file.result.status != os::FileStatus::kAbsent || file.source == Source::kNamedFile) {
      Log(LogLevel::kError, "{}: not read: {}", {file.path, file.result.error});
    }
  }
  for (const BadLine& bad : bad_lines_) {
    Log(LogLevel::kError, "{}: {}", {Describe(bad.origin), bad.Describe()});
  }
  for (const Assignment& assignment : assignments_) {
    const char* name = NameOf(assignment.setting);
    if (assignment.state == Assignment::State::kInForce) {
      Log(LogLevel::kDebug, "{}={} (from {})",
          {name, assignment.value, Describe(assignment.origin)});
    } else if (assignment.state == Assignment::State::kIgnored) {
      Log(LogLevel::kWarn, "{} is ignored in a privileged process (from {})",
          {name, Describe(assignment.origin)});
    }
  }
}

}  // namespace switchyard
