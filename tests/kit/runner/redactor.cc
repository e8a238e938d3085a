#include "tests/kit/runner/redactor.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "loader/base/strings.h"
#include "tests/fixture/process.h"

namespace switchyard::test::kit {
namespace {

// As googletest prints a string. A digit after \xNN starts a new literal.
std::string AsGoogletestPrints(const std::string& text) {
  std::string printed;
  bool follows_hex = false;
  for (const unsigned char byte : text) {
    if (follows_hex && absl::ascii_isxdigit(byte)) printed += R"(" ")";
    follows_hex = byte >= 0x80;
    if (follows_hex) {
      absl::StrAppend(&printed, "\\x", absl::Hex(byte));
    } else {
      printed.append(byte == '\\' ? 2 : 1, static_cast<char>(byte));
    }
  }
  return printed;
}

// As cldoctor --json prints a string.
std::string AsJson(const std::string& text) {
  std::string json;
  for (const char16_t unit : PathFromUtf8(text).u16string()) {
    if (unit >= 0x80) {
      absl::StrAppend(&json, "\\u", absl::Hex(uint32_t{unit}, absl::kZeroPad4));
    } else {
      json.append(unit == '\\' ? 2 : 1, static_cast<char>(unit));
    }
  }
  return json;
}

// Whether the text at `start` is not a part of a longer word. In a string that googletest prints,
// the letter of \n or \t is not a part of a word.
bool IsWholeWord(const std::string& text, size_t start, size_t size) {
  const auto is_letter = [&](size_t at) {
    return at < text.size() && absl::ascii_isalnum(text[at]);
  };
  const bool follows_escape = start >= 2 && text[start - 2] == '\\';
  const bool starts_word = !is_letter(start) || !is_letter(start - 1) || follows_escape;
  return starts_word && !(is_letter(start + size - 1) && is_letter(start + size));
}

std::string Printable(const std::string& text) {
  Strings lines = absl::StrSplit(absl::StrReplaceAll(text, {{"\r\n", "\n"}}), '\n');
  for (std::string& line : lines) {
    Text printable;
    AppendPrintable(line, printable);
    line = printable.view();
  }
  return absl::StrJoin(lines, "\n");
}

}  // namespace

Redactor::Redactor(const std::filesystem::path& kit_folder) {
  const std::string home = OwnVariable("USERPROFILE");
  Hide(ToUtf8(kit_folder), "<kit>");
  Hide(home, "<home>");
  Hide(OwnVariable("COMPUTERNAME"), "<computer>");
  // cldoctor may break a line at any blank, even inside a path. So each word is hidden by itself.
  for (const std::string& name : {OwnVariable("USERNAME"), ToUtf8(PathFromUtf8(home).filename())}) {
    for (const std::string& word : Strings(absl::StrSplit(name, ' '))) Hide(word, "<user>");
  }
}

void Redactor::Hide(const std::string& secret, const std::string& placeholder) {
  // A single letter identifies nobody, and many cases call a driver "a".
  if (secret.size() < 2) return;
  for (const std::string& spelling :
       {AsGoogletestPrints(AsJson(secret)), AsJson(secret), AsGoogletestPrints(secret), secret}) {
    secrets_.emplace_back(absl::AsciiStrToLower(spelling), placeholder);
  }
}

std::string Redactor::Redact(std::string text) const {
  std::string lower = absl::AsciiStrToLower(text);
  for (const auto& [secret, placeholder] : secrets_) {
    for (size_t at = 0; (at = lower.find(secret, at)) != std::string::npos; ++at) {
      if (!IsWholeWord(lower, at, secret.size())) continue;
      text.replace(at, secret.size(), placeholder);
      // No later secret may match inside the placeholder.
      lower.replace(at, secret.size(), placeholder.size(), ' ');
    }
  }
  return Printable(text);
}

}  // namespace switchyard::test::kit
