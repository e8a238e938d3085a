// This file parses one line of a settings file at a time. Much of it tells comments from names and
// paths that contain # or ;, and explains mistakes in pasted text.

#include "loader/settings/file_syntax.h"

#include "loader/base/limits.h"
#include "loader/base/strings.h"
#include "loader/os/files.h"
#include "loader/settings/device_terms.h"
#include "loader/settings/values.h"

namespace switchyard {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::string_view TakeWholeLine(std::string_view& content) {
  const auto is_ending = [](char byte) { return byte == '\r' || byte == '\n'; };
  size_t size = std::ranges::find_if(content, is_ending) - content.begin();
  size += StartsWith(Tail(content, size), "\r\n") ? 2 : 1;
  const std::string_view line = Head(content, size);
  content = Tail(content, size);
  return line;
}

bool MayBeName(std::string_view device_term) {
  const DeviceTerm::Kind kind = ParseDeviceTerm(device_term).kind;
  return kind == DeviceTerm::Kind::kName || kind == DeviceTerm::Kind::kMalformed;
}

std::string_view WithoutPrefix(std::string_view text, std::string_view prefix) {
  return Trim(StartsWith(text, prefix) ? Tail(text, prefix.size()) : text);
}

bool IsText(std::string_view text) {
  while (!text.empty()) {
    const Character character = FirstCharacter(text);
    if (character.size == 0 || character.code == 0) return false;
    text = Tail(text, character.size);
  }
  return true;
}

// Whether the text has a no-break or zero-width space, as text pasted from a web page may. These
// characters look like a space or like nothing, and would make a name or pattern fail to match.
bool HasInvisibleBlank(std::string_view text) {
  return text.find("\xC2\xA0") != kNowhere || text.find("\xE2\x80\x8B") != kNowhere;
}

constexpr char kInvisibleBlank[] = "the line has a no-break or zero-width space; type a plain one";

bool FollowsBlank(std::string_view text, size_t position) {
  return position == 0 || Trim(Head(Tail(text, position - 1), 1)).empty();
}

// The last item of a list, or all of the text if it has no separator.
std::string_view LastItem(std::string_view list, char separator) {
  const size_t last = list.rfind(separator);
  return Trim(last == kNowhere ? list : Tail(list, last + 1));
}

// Whether the list's item that holds `position` is the whole path of a file or folder that exists.
bool IsInExistingPath(std::string_view list, size_t position, char separator) {
  size_t end = std::min(list.find(separator, position), list.size());
  for (size_t mark = list.find('#', position); mark < end; mark = list.find('#', mark + 1)) {
    if (FollowsBlank(list, mark)) end = mark;
  }
  const std::string_view item = LastItem(Head(list, end), separator);
  return os::IsAbsolute(item) && os::MayExist(Text(item).c_str());
}

// Whether the # or ; at `mark` starts a comment, where `text` is a value of that kind. Names and
// paths may contain either character, so a comment after a name or path needs a space before it.
bool StartsComment(std::string_view text, size_t mark, ValueKind kind) {
  const bool follows_blank = FollowsBlank(text, mark);
  const bool is_hash = StartsWith(Tail(text, mark), "#");
  switch (kind) {
    case ValueKind::kNamesOrPaths:
    case ValueKind::kPaths:
      if (!follows_blank || is_hash) return follows_blank;
      return os::kListSeparator != ';' && !IsInExistingPath(text, mark, os::kListSeparator);
    case ValueKind::kPatterns:
      return follows_blank && (is_hash || !IsInExistingPath(text, mark, ','));
    case ValueKind::kDeviceTerms:
      return follows_blank || !MayBeName(LastItem(Head(text, mark), ','));
    case ValueKind::kText:
      return follows_blank;
    case ValueKind::kChoice:
    case ValueKind::kSwitch:
    case ValueKind::kNumber:
    case ValueKind::kSeconds:
      break;
  }
  return true;
}

std::string_view TakeBeforeComment(std::string_view text, SettingsLine& line,
                                   ValueKind kind = ValueKind::kText) {
  for (size_t mark = text.find_first_of("#;"); mark != kNowhere;
       mark = text.find_first_of("#;", mark + 1)) {
    if (!StartsComment(text, mark, kind)) continue;
    line.comment = Tail(text, mark);
    return Trim(Head(text, mark));
  }
  return Trim(text);
}

const char* ParseSection(std::string_view text, SettingsLine& line) {
  const size_t close = text.find(']');
  if (close == kNowhere) {
    line.name = TakeBeforeComment(text, line);
    return "the section's name has no ] after it";
  }
  line.name = Trim(Head(text, close));
  if (!TakeBeforeComment(Tail(text, close + 1), line).empty()) return "text follows the ]";
  if (!IsText(line.name)) return "the line is not UTF-8 text";
  if (HasInvisibleBlank(line.name)) return kInvisibleBlank;
  return line.name.empty() ? "the section has no name, so it is for no program" : nullptr;
}

const char* ParseValue(std::string_view text, SettingsLine& line) {
  const std::string_view quote = Head(text, 1);
  if (quote != "\"" && quote != "'") {
    line.value =
        TakeBeforeComment(text, line, line.row != nullptr ? line.row->kind : ValueKind::kText);
    const bool is_curly = StartsWith(text, "\xE2\x80\x9C") || StartsWith(text, "\xE2\x80\x98");
    return is_curly ? "the quotes must be straight ones" : nullptr;
  }
  const size_t close = text.find(*quote.data(), 1);
  if (close == kNowhere) return "the value has no closing quote";
  line.value = Trim(Tail(Head(text, close), 1));
  const bool is_whole = TakeBeforeComment(Tail(text, close + 1), line).empty();
  return is_whole ? nullptr : "quotes must go around the whole value";
}

const char* ParseAssignment(std::string_view text, SettingsLine& line) {
  static constexpr char kNotText[] = "the line is not UTF-8 text, as after >> in PowerShell";
  if (text.find('=') == kNowhere) return IsText(text) ? "the line is not NAME = VALUE" : kNotText;
  // Shell prefixes are accepted, because people paste the line that worked in their shell.
  line.name = WithoutPrefix(WithoutPrefix(TakeUntil(text, '='), "export "), "$env:");
  line.row = FindSetting(line.name);
  const char* fault = ParseValue(Trim(text), line);
  if (!IsText(line.name) || !IsText(line.value)) return kNotText;
  // An invisible space is allowed inside quotes, where it may be part of a folder's name.
  const bool is_quoted = line.value.data() != Trim(text).data();
  if (HasInvisibleBlank(line.name) || (!is_quoted && HasInvisibleBlank(line.value)))
    return kInvisibleBlank;
  if (line.row == nullptr) return "there is no setting of this name";
  return fault != nullptr ? fault : CheckValueInFile(*line.row, line.value);
}

}  // namespace

const char* CheckSettingsFile(std::string_view content) {
  if (content.size() > kMaxSettingsBytes) return "the file is over the limit of 64 KiB";
  return IsUtf16(content) ? "the file is UTF-16; save it as UTF-8" : nullptr;
}

bool TakeSettingsLine(std::string_view& content, SettingsLine& line) {
  if (content.empty()) return false;
  line = {.whole = TakeWholeLine(content)};
  // Skips NULs and byte order marks at the start of the line. A preceding UTF-16 line leaves a NUL
  // from its line ending here, and concatenated files have a byte order mark in the middle.
  std::string_view text = Trim(line.whole);
  while (StartsWith(text, {"\0", 1}) || StartsWith(text, kUtf8Bom)) {
    text = Trim(Tail(text, FirstCharacter(text).size));
  }
  if (text.empty()) return true;
  if (StartsWith(text, "#") || StartsWith(text, ";")) {
    line.kind = SettingsLine::Kind::kComment;
  } else if (StartsWith(text, "[")) {
    line.kind = SettingsLine::Kind::kSection;
    line.fault = ParseSection(Tail(text, 1), line);
  } else {
    line.kind = SettingsLine::Kind::kAssignment;
    line.fault = ParseAssignment(text, line);
  }
  return true;
}

}  // namespace switchyard
