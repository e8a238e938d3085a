// Edits a settings file line by line, with the loader's own parser. It keeps the file's comments,
// line endings and byte order mark.

#include "tools/cldoctor/edit/settings_text.h"

#include "loader/os/files.h"
#include "loader/settings/file_syntax.h"

namespace switchyard::doctor {
namespace {

using Kind = SettingsLine::Kind;

// The result points into `text`.
SettingsLine Parse(std::string_view text) {
  SettingsLine line;
  TakeSettingsLine(text, line);
  return line;
}

// Like LineFor, for a value that the caller has checked or that came from a valid line.
std::string RequiredLineFor(Setting setting, std::string_view value) {
  std::optional<std::string> line = LineFor(setting, value);
  if (!line) throw std::invalid_argument(fmt::format("a settings file cannot hold {}", value));
  return std::move(*line);
}

}  // namespace

std::optional<std::string> LineFor(Setting setting, std::string_view value) {
  // A semicolon after a blank can start a comment, and in a list of paths that depends on whether a
  // file of that name exists. Quotes keep the value's meaning if the file is later deleted.
  const bool needs_quotes = value.find(" ;") != value.npos || value.find("\t;") != value.npos;
  for (const std::string_view quote : {"", "\"", "'"}) {
    if (needs_quotes && quote.empty()) continue;
    std::string text(Trim(fmt::format("{0} = {1}{2}{1}", NameOf(setting), quote, value)));
    const SettingsLine line = Parse(text);
    if (line.fault == nullptr && line.value == value) return text;
  }
  return std::nullopt;
}

bool CanBeSection(std::string_view pattern) {
  const std::string text = fmt::format("[{}]", pattern);
  const SettingsLine line = Parse(text);
  return line.fault == nullptr && line.name == pattern;
}

SettingsText::SettingsText(std::string_view content, std::string section)
    : section_(std::move(section)), has_bom_(content.starts_with(kUtf8Bom)) {
  const bool uses_crlf =
      content.empty() ? kConventions.ends_lines_with_crlf : content.find("\r\n") != content.npos;
  line_ending_ = uses_crlf ? "\r\n" : "\n";
  if (has_bom_) content.remove_prefix(kUtf8Bom.size());
  for (SettingsLine line; TakeSettingsLine(content, line);) lines_.emplace_back(line.whole);
}

std::string SettingsText::content() const {
  return std::string(has_bom_ ? kUtf8Bom : "") + Join(lines_, "");
}

std::vector<bool> SettingsText::InOurPart() const {
  std::vector<bool> ours;
  bool inside = section_.empty();
  for (const std::string& text : lines_) {
    const SettingsLine line = Parse(text);
    if (line.kind == Kind::kSection)
      inside = !section_.empty() && EqualsIgnoringCase(line.name, section_);
    ours.push_back(inside);
  }
  return ours;
}

std::vector<size_t> SettingsText::Find(Setting setting, Which which) const {
  const std::vector<bool> ours = InOurPart();
  std::vector<size_t> found;
  for (size_t index = 0; index < lines_.size(); ++index) {
    const SettingsLine line = Parse(lines_[index]);
    const bool counts = line.fault == nullptr || which == Which::kValidOrInvalid;
    if (ours[index] && line.row == &RowOf(setting) && counts) found.push_back(index);
  }
  return found;
}

Strings SettingsText::Values(Setting setting) const {
  Strings values;
  for (const size_t index : Find(setting, Which::kValid))
    values.emplace_back(Parse(lines_[index]).value);
  return values;
}

// Replaces the line at `index`, or removes it if `line` is nullopt. The line's comment is kept in
// both cases, and the indices of the other lines do not change.
void SettingsText::Change(size_t index, const std::optional<std::string>& line) {
  const std::string comment(Parse(lines_[index]).comment);
  std::string text = line.value_or("");
  if (line && !comment.empty()) {
    // After a list of paths on Windows, a semicolon would start another item.
    const bool stays_comment = Parse(text + "  " + comment).comment.size() == comment.size();
    text += stays_comment ? "  " : "  # ";
  }
  text += comment;
  lines_[index] = text.empty() ? "" : text + line_ending_;
}

void SettingsText::Add(const std::string& line) {
  const std::vector<bool> ours = InOurPart();
  const auto kind_of = [&](size_t index) { return Parse(lines_[index]).kind; };
  std::optional<size_t> position;
  size_t first_header = lines_.size();
  for (size_t index = 0; index < lines_.size(); ++index) {
    const Kind kind = kind_of(index);
    if (ours[index] && (kind == Kind::kAssignment || kind == Kind::kSection)) position = index + 1;
    if (kind == Kind::kSection) first_header = std::min(first_header, index);
  }
  Strings added = {line + line_ending_};
  if (!position && !section_.empty()) {
    position = lines_.size();
    added.insert(added.begin(), "[" + section_ + "]" + line_ending_);
    if (*position != 0 && kind_of(*position - 1) != Kind::kBlank)
      added.insert(added.begin(), line_ending_);
  } else if (!position) {
    position = first_header;
    if (first_header != lines_.size()) {
      // The comments just above a header belong to that section, so insert before them.
      while (*position != 0 && kind_of(*position - 1) == Kind::kComment) --*position;
      added.push_back(line_ending_);
    }
  }
  if (*position != 0) {
    std::string& before = lines_[*position - 1];
    if (!before.empty() && !before.ends_with('\n') && !before.ends_with('\r'))
      before += line_ending_;
  }
  lines_.insert(lines_.begin() + static_cast<ptrdiff_t>(*position), added.begin(), added.end());
}

// Removes the header of each section of this part that is empty, and the blank line before the
// header. A header stays if there is a comment on its line or under it.
void SettingsText::DropEmptySections() {
  std::erase(lines_, "");
  const std::vector<bool> ours = InOurPart();
  bool is_empty_below = true;
  for (size_t index = lines_.size(); index-- != 0;) {
    const SettingsLine line = Parse(lines_[index]);
    if (line.kind != Kind::kSection) {
      is_empty_below = is_empty_below && line.kind == Kind::kBlank;
      continue;
    }
    if (ours[index] && is_empty_below && line.fault == nullptr && line.comment.empty()) {
      lines_[index].clear();
      if (index != 0 && lines_[index - 1] == line_ending_) lines_[index - 1].clear();
    }
    is_empty_below = true;
  }
  std::erase(lines_, "");
}

void SettingsText::Set(Setting setting, std::string_view value) {
  const std::string line = RequiredLineFor(setting, value);
  std::vector<size_t> found = Find(setting, Which::kValidOrInvalid);
  if (found.empty()) return Add(line);
  const SettingsLine last = Parse(lines_[found.back()]);
  if (last.fault != nullptr || last.value != value) Change(found.back(), line);
  found.pop_back();
  for (const size_t index : found) Change(index, std::nullopt);
}

void SettingsText::Unset(Setting setting) {
  const std::vector<size_t> found = Find(setting, Which::kValidOrInvalid);
  for (const size_t index : found) Change(index, std::nullopt);
  if (!found.empty()) DropEmptySections();
}

void SettingsText::AddItem(Setting setting, const std::string& item) {
  const std::vector<size_t> found = Find(setting, Which::kValid);
  if (Contains(Items(setting), item)) return;
  if (!found.empty()) {
    Strings items = Split(Parse(lines_[found.back()]).value, ',');
    items.push_back(item);
    if (const auto line = LineFor(setting, Join(items, ", "))) return Change(found.back(), line);
  }
  Add(RequiredLineFor(setting, item));
}

void SettingsText::RemoveItem(Setting setting, const std::string& item) {
  bool removed_a_line = false;
  for (const size_t index : Find(setting, Which::kValid)) {
    Strings items = Split(Parse(lines_[index]).value, ',');
    if (std::erase(items, item) == 0) continue;
    removed_a_line = removed_a_line || items.empty();
    Change(index, items.empty() ? std::optional<std::string>()
                                : RequiredLineFor(setting, Join(items, ", ")));
  }
  if (removed_a_line) DropEmptySections();
}

}  // namespace switchyard::doctor
