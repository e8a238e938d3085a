#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "loader/settings/device_terms.h"
#include "loader/settings/file_syntax.h"
#include "loader/settings/values.h"
#include "tests/fuzz/properties.h"
#include "tools/cldoctor/edit/settings_text.h"

namespace switchyard::fuzz {
namespace {

using doctor::SettingsText;
using doctor::Strings;

// What a file says, less the lines of `except`: each line with the section that it is in.
Strings Meaning(std::string_view content, const SettingRow* except) {
  Strings meaning;
  std::string_view section = "top";
  for (SettingsLine line; TakeSettingsLine(content, line);) {
    if (line.kind == SettingsLine::Kind::kSection) section = line.name;
    if (line.kind == SettingsLine::Kind::kAssignment && (except == nullptr || line.row != except))
      meaning.push_back(absl::StrCat(section, "|", line.name, "|", line.value, "|", !line.fault));
  }
  return meaning;
}

Strings Comments(std::string_view content) {
  Strings comments;
  for (SettingsLine line; TakeSettingsLine(content, line);) {
    if (line.kind == SettingsLine::Kind::kComment) comments.emplace_back(Trim(line.whole));
    if (!line.comment.empty()) comments.emplace_back(line.comment);
  }
  for (std::string& comment : comments) comment.erase(0, comment.find_first_of("#;"));
  return comments;
}

bool EditHolds(std::string_view input, const std::string& section) {
  const SettingRow* row = &RowOf(Setting::kDevices);
  const auto keeps_the_rest = [&](const std::string& output) {
    return Meaning(output, row) == Meaning(input, row) && Comments(output) == Comments(input);
  };
  const std::string elsewhere = section.empty() ? "app" : "";
  SettingsText text(input, section);
  text.Set(Setting::kDevices, "cpu #1");
  const std::string set = text.content();
  text.Unset(Setting::kDevices);
  const std::string unset = text.content();
  return keeps_the_rest(set) && keeps_the_rest(unset) &&
         SettingsText(set, section).Values(Setting::kDevices) == Strings{"cpu #1"} &&
         SettingsText(unset, section).Values(Setting::kDevices).empty() &&
         SettingsText(set, elsewhere).Values(Setting::kDevices) ==
             SettingsText(input, elsewhere).Values(Setting::kDevices);
}

}  // namespace

// The parsed lines add up to the whole file. Each accepted value is valid, and means the same when
// the file is saved as Notepad saves it.
bool SettingsFileHolds(std::string_view input) {
  std::string rebuilt;
  std::string from_notepad = "\xEF\xBB\xBF\r\n";
  std::string_view rest = input;
  for (SettingsLine line; TakeSettingsLine(rest, line);) {
    rebuilt += line.whole;
    absl::StrAppend(&from_notepad, line.whole.substr(0, line.whole.find_first_of("\r\n")),
                    " \t\r\n");
    if (line.kind != SettingsLine::Kind::kAssignment || line.fault != nullptr) continue;
    if (CheckValue(*line.row, line.value) != nullptr || line.value != Trim(line.value) ||
        line.value.find_first_of({"\r\n\0", 3}) != std::string_view::npos) {
      return false;
    }
  }
  return rebuilt == input && Meaning(from_notepad, nullptr) == Meaning(input, nullptr);
}

// An edit has its effect in its part of the file, and loses no other line or comment.
bool SettingsEditHolds(std::string_view input) {
  return EditHolds(input, "") && EditHolds(input, "app");
}

// A list ranks a device as its terms do one by one.
bool DeviceTermsHolds(std::string_view input) {
  const DeviceProperties device = {
      0,          1, CL_DEVICE_TYPE_GPU, " Acme ", {HardwareIds::PciAddress(0, 0x3b, 0, 1), {1, 1}},
      {{1, 0, 0}}};
  const NodeInfo node = {{{2, 1, 0}}, /*process_rank=*/3};
  const auto is_valid = [](std::string_view terms) {
    return !HasDeviceTerm(terms, DeviceTerm::Kind::kMalformed);
  };
  constexpr std::pair<std::string_view, bool> kKnownTerms[] = {
      {"gpu:1", true},          {"gpu:0", false},
      {"gpu:rank", true},       {"CPU:rank", false},
      {"pci:3b:00.1", true},    {"pci:0:3b:00.1", true},
      {"pci:1:3b:00.1", false}, {"uuid:00000000000000010000000000000001", true}};
  std::vector<bool> additions;
  bool removed = false;
  bool valid = true;
  for (const std::string_view term : absl::StrSplit(input, ',', absl::SkipWhitespace())) {
    const bool shown = PreferenceFor(device, node, term) != kHidden;
    valid = valid && is_valid(term);
    // A malformed term matches nothing, and a term of these forms is well formed.
    if (!is_valid(term) && shown != Trim(term).starts_with('!')) return false;
    for (const auto& [form, matches] : kKnownTerms) {
      if (Trim(term) == form && (!is_valid(term) || shown != matches)) return false;
    }
    if (Trim(term).starts_with('!')) {
      removed = removed || !shown;
    } else {
      additions.push_back(shown);
    }
  }
  const auto first = static_cast<unsigned>(std::find(additions.begin(), additions.end(), true) -
                                           additions.begin());
  const bool hidden = removed || (!additions.empty() && first == additions.size());
  return PreferenceFor(device, node, input) == (hidden ? kHidden : first) &&
         valid == is_valid(input);
}

}  // namespace switchyard::fuzz
