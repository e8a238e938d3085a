#include "loader/discovery/settings.h"

#include <climits>

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/os/process.h"

namespace switchyard {
namespace {

// In the order of Variable.
constexpr std::string_view kNames[kVariableCount] = {
    "OCL_ICD_FILENAMES",
    "OCL_ICD_ADD_VENDORS",
    "OCL_ICD_VENDORS",
    "OPENCL_VENDOR_PATH",
    "OPENCL_LAYERS",
    "OPENCL_LAYER_PATH",
    "OCL_ICD_DRIVERS_SELECT",
    "OCL_ICD_DRIVERS_DISABLE",
    "OCL_ICD_LAYERS_DISABLE",
    "OCL_ICD_PLATFORM_SORT",
    "OCL_ICD_DEFAULT_PLATFORM",
    "OCL_ICD_ASSUME_ICD_EXTENSION",
    "OCL_ICD_FORCE_LEGACY_TERMINATION",
    "OCL_ICD_DISABLE_DYNAMIC_LIBRARY_UNLOADING",
    "OCL_ICD_LOG",
    "OCL_ICD_DEBUG",
    "OCL_ICD_ENABLE_TRACE",
};

constexpr char kInitial = 'O';
static_assert(std::ranges::all_of(kNames,
                                  [](std::string_view name) { return name[0] == kInitial; }));

bool AddsCode(Variable variable) { return variable <= Variable::kLayerPath; }

// An elevated Windows process belongs to the user who set the variables. A set-uid one does not.
bool IsIgnoredWhenPrivileged(Variable variable) { return !os::kIsWindows || AddsCode(variable); }

}  // namespace

const char* NameOf(Variable variable) { return kNames[static_cast<size_t>(variable)].data(); }

Settings::Settings() : privileged_(os::IsPrivileged()) {
  os::ListVariables(
      kInitial,
      [](std::string_view entry, void* self) { static_cast<Settings*>(self)->Take(entry); }, this);
}

void Settings::Take(std::string_view entry) {
  const size_t index = std::ranges::find(kNames, TakeUntil(entry, '=')) - kNames;
  // As with getenv, the first of two counts.
  if (index == kVariableCount || states_[index] != State::kUnset) return;
  const bool ignored = privileged_ && IsIgnoredWhenPrivileged(static_cast<Variable>(index));
  states_[index] = ignored ? State::kIgnored : State::kHonoured;
  values_[index].Append(entry);
}

Vector<Variable> Settings::Present() const {
  Vector<Variable> present;
  for (size_t index = 0; index < kVariableCount; ++index) {
    if (states_[index] != State::kUnset) present.Append(static_cast<Variable>(index));
  }
  return present;
}

std::string_view Settings::Get(Variable variable) const {
  if (StateOf(variable) != State::kHonoured) return {};
  return Trim(RawValue(variable));
}

bool Settings::IsOn(Variable variable) const {
  const std::string_view value = Get(variable);
  return value == "1" || value == "T" || value == "true" || value == "True";
}

bool Settings::complete() const { return std::ranges::none_of(values_, &Text::failed); }

LogLevel Settings::RequestedLogLevel() const {
  if (const std::string_view name = Get(Variable::kLog); !name.empty()) {
    for (size_t level = 0; level < std::size(kLogLevelNames); ++level) {
      if (EqualsIgnoringCase(name, kLogLevelNames[level])) return static_cast<LogLevel>(level);
    }
    // Whoever set it to something else wants a log too.
    return name == "0" ? LogLevel::kOff : LogLevel::kInfo;
  }
  if (IsOn(Variable::kEnableTrace)) return LogLevel::kDebug;
  if (StateOf(Variable::kDebug) != State::kHonoured) return LogLevel::kOff;
  // ocl-icd's mask: 1 warnings, 2 progress, and more detail above.
  unsigned mask = 1;
  ParseNumber(Get(Variable::kDebug), mask);
  if (mask >= 4) return LogLevel::kDebug;
  if (mask >= 2) return LogLevel::kInfo;
  return mask == 1 ? LogLevel::kWarn : LogLevel::kOff;
}

bool Settings::SortsPlatforms() const {
  const std::string_view order = Get(Variable::kPlatformSort);
  return os::kIsWindows ? order == "devices" : order != "none";
}

unsigned Settings::DefaultPlatformIndex() const {
  if (StateOf(Variable::kDefaultPlatform) != State::kHonoured) return 0;
  unsigned index = 0;
  return ParseNumber(Get(Variable::kDefaultPlatform), index) ? index : UINT_MAX;
}

void Settings::LogVariables() const {
  if (!IsLogging(LogLevel::kWarn)) return;
  for (size_t index = 0; index < kVariableCount; ++index) {
    if (states_[index] == State::kHonoured) {
      Log(LogLevel::kDebug, "%=%", {kNames[index], values_[index]});
    } else if (states_[index] == State::kIgnored) {
      Log(LogLevel::kWarn, "% is ignored in a privileged process", {kNames[index]});
    }
  }
}

}  // namespace switchyard
