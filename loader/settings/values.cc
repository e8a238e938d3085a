// This file checks a setting's value against the kind of value that the setting takes, and words
// the error messages.

#include "loader/settings/values.h"

#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/settings/device_terms.h"
#include "loader/settings/patterns.h"

namespace switchyard {
namespace {

bool MeansOff(std::string_view value) {
  return value == "0" || value == "F" || value == "false" || value == "False";
}

// A relative path would load code from whichever folder a program happens to start in.
const char* CheckPaths(std::string_view list, bool allows_bare_names) {
  for (std::string_view item; TakeItem(list, os::kListSeparator, item);) {
    const bool is_bare_name = os::FileNameOf(item) == item && item != "." && item != "..";
    if (os::IsAbsolute(item) || (allows_bare_names && is_bare_name)) continue;
    return "a path in a settings file must be absolute, and ~ and variables are not expanded";
  }
  return nullptr;
}

}  // namespace

bool MeansOn(std::string_view value) {
  return value == "1" || value == "T" || value == "true" || value == "True";
}

const char* CheckValue(const SettingRow& row, std::string_view value) {
  if (value.empty()) return nullptr;
  unsigned number = 0;
  switch (row.kind) {
    case ValueKind::kDeviceTerms:
      return FindDeviceTerm(value, DeviceTerm::Kind::kMalformed).fault;
    case ValueKind::kChoice:
      return MatchesAny(ChoicesOf(row.setting), value) ? nullptr : "unknown value";
    case ValueKind::kSwitch:
      return MeansOn(value) || MeansOff(value) ? nullptr : "the value must be 1 or 0";
    case ValueKind::kNumber:
      return ParseNumber(value, number) ? nullptr : "the value must be a whole number";
    case ValueKind::kSeconds:
      return ParseNumber(value, number) && number >= 1 && number <= kMaxSeconds
                 ? nullptr
                 : "the value must be a whole number of seconds, from 1 to 3600";
    default:
      return nullptr;
  }
}

const char* CheckValueInFile(const SettingRow& row, std::string_view value) {
  if (row.combine == Combine::kEnvironmentOnly) return "it can be set in the environment only";
  if (row.kind == ValueKind::kNamesOrPaths || row.kind == ValueKind::kPaths) {
    return CheckPaths(value, row.kind == ValueKind::kNamesOrPaths);
  }
  return CheckValue(row, value);
}

Text DescribeFault(const SettingRow& row, std::string_view value, const char* fault) {
  if (row.kind == ValueKind::kDeviceTerms) {
    const DeviceTerm term = FindDeviceTerm(value, DeviceTerm::Kind::kMalformed);
    if (term.fault == fault) return Format("{}: in '{}', {}", {row.name, term.text, fault});
  }
  Text text = Format("{}: {}", {row.name, fault});
  if (row.kind == ValueKind::kChoice) text.AppendFormat(" (it takes {})", {ChoicesOf(row.setting)});
  return text;
}

}  // namespace switchyard
