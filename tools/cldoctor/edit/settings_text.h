// A settings file as text that can be edited. Lines that an edit is not about stay byte for byte.

#ifndef SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_
#define SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_

#include <optional>

#include "loader/settings/table.h"
#include "tools/cldoctor/system/text.h"

namespace switchyard::doctor {

// As a line of a file, with quotes if the value needs them. Nothing if no line can hold it.
std::optional<std::string> LineFor(Setting setting, std::string_view value);

// Whether a section's header can hold this pattern.
bool CanBeSection(std::string_view pattern);

// Every function is about one part of the file: the sections with one pattern, or with an empty
// pattern the top. Values must be ones that LineFor takes.
class SettingsText {
 public:
  SettingsText(std::string_view content, std::string section);

  std::string content() const;

  // Those of the good lines, in order.
  Strings Values(Setting setting) const;

  // These two also replace or remove a bad line of that setting.
  void Set(Setting setting, std::string_view value);
  void Unset(Setting setting);

  // For a comma-separated list, which may be spread over several lines.
  Strings Items(Setting setting) const { return Split(Join(Values(setting), ","), ','); }
  void AddItem(Setting setting, const std::string& item);
  void RemoveItem(Setting setting, const std::string& item);

 private:
  enum class Which : bool { kGood, kGoodOrBad };

  std::vector<size_t> Find(Setting setting, Which which) const;
  std::vector<bool> InOurPart() const;
  void Add(const std::string& line);
  void Change(size_t index, const std::optional<std::string>& line);
  void DropEmptySections();

  std::string section_;
  bool has_bom_;
  std::string ending_;
  Strings lines_;  // Each with its ending.
};

}  // namespace switchyard::doctor

#endif  // SWITCHYARD_TOOLS_CLDOCTOR_EDIT_SETTINGS_TEXT_H_
