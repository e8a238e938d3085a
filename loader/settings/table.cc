// This file finds a setting by its name, and checks at compile time that kSettingTable is
// consistent.

#include "loader/settings/table.h"

#include <algorithm>

#include "loader/base/strings.h"

namespace switchyard {

static_assert(std::ranges::all_of(kSettingTable, [](const SettingRow& row) {
  return &row == &kSettingTable[static_cast<size_t>(row.setting)] &&
         row.name[0] == kSettingInitial &&
         (row.kind == ValueKind::kChoice) == (*ChoicesOf(row.setting) != '\0');
}));

const SettingRow* FindSetting(std::string_view name) {
  for (const SettingRow& row : kSettingTable) {
    if (EqualsIgnoringCase(name, row.name)) return &row;
  }
  return nullptr;
}

}  // namespace switchyard
