// Edits the text of a settings file. The lines that an edit does not concern are kept byte for
// byte.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_

#include <optional>

#include "loader/settings/table.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// Formats an assignment as a line of a settings file, with quotes if the value needs them. Returns
// nullopt if no line can hold the value.
std::optional<std::string> LineFor(Setting setting, std::string_view value);

// Whether a section's header can hold this pattern.
bool CanBeSection(std::string_view pattern);

// Every function works on one part of the file: the sections whose pattern is `section`. If
// `section` is empty, the part is the lines before the first section. Values must be ones that
// LineFor accepts.
class SettingsText {
 public:
  SettingsText(std::string_view content, std::string section);

  std::string content() const;

  // The values of the setting's valid lines, in order.
  Strings Values(Setting setting) const;

  // These two also replace or remove an invalid line for that setting.
  void Set(Setting setting, std::string_view value);
  void Unset(Setting setting);

  // For a comma-separated list, which may be spread over several lines.
  Strings Items(Setting setting) const { return Split(Join(Values(setting), ","), ','); }
  void AddItem(Setting setting, const std::string& item);
  void RemoveItem(Setting setting, const std::string& item);

 private:
  enum class Which : bool { kValid, kValidOrInvalid };

  std::vector<size_t> Find(Setting setting, Which which) const;
  std::vector<bool> InOurPart() const;
  void Add(const std::string& line);
  void Change(size_t index, const std::optional<std::string>& line);
  void DropEmptySections();

  std::string section_;
  bool has_bom_;
  std::string line_ending_;
  Strings lines_;  // Each includes its line ending.
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_
