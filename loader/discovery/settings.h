// The environment variables, read once.

#ifndef SWITCHYARD_LOADER_DISCOVERY_SETTINGS_H_
#define SWITCHYARD_LOADER_DISCOVERY_SETTINGS_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "loader/base/log.h"
#include "loader/base/text.h"
#include "loader/base/vector.h"

namespace switchyard {

enum class Variable : uint8_t {
  kFilenames,
  kAddVendors,
  kVendors,
  kVendorPath,
  kLayers,
  kLayerPath,
  kDriversSelect,
  kDriversDisable,
  kLayersDisable,
  kPlatformSort,
  kDefaultPlatform,
  kAssumeIcdExtension,
  kLegacyTermination,
  kDisableUnloading,
  kLog,
  kDebug,
  kEnableTrace,
};

inline constexpr size_t kVariableCount = static_cast<size_t>(Variable::kEnableTrace) + 1;

const char* NameOf(Variable variable);

class Settings {
 public:
  enum class State : uint8_t { kUnset, kHonoured, kIgnored };

  Settings();

  State StateOf(Variable variable) const { return states_[static_cast<size_t>(variable)]; }
  const Text& RawValue(Variable variable) const { return values_[static_cast<size_t>(variable)]; }

  // Those that are set, whether honoured or ignored.
  Vector<Variable> Present() const;

  // Trimmed, and empty if the variable is unset or ignored.
  std::string_view Get(Variable variable) const;

  // The values that turn on a switch of the Khronos loader.
  bool IsOn(Variable variable) const;

  bool privileged() const { return privileged_; }

  // False if memory ran out. A lost filter would load what the user has ruled out.
  bool complete() const;

  LogLevel RequestedLogLevel() const;
  bool SortsPlatforms() const;

  // Past the end of any list if the variable is malformed.
  unsigned DefaultPlatformIndex() const;

  void LogVariables() const;

 private:
  void Take(std::string_view entry);

  bool privileged_;
  State states_[kVariableCount] = {};
  Text values_[kVariableCount];
};

}  // namespace switchyard

#endif  // SWITCHYARD_LOADER_DISCOVERY_SETTINGS_H_
