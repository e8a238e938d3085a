#include "tests/fuzz/properties.h"

#include <fnmatch.h>

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "loader/base/strings.h"
#include "loader/codegen/khronos_reader.h"
#include "loader/codegen/project_reader.h"
#include "loader/discovery/manifest.h"
#include "loader/guard/suspects.h"
#include "loader/on_demand/platform_info.h"
#include "loader/settings/patterns.h"
#include "loader/state/fields.h"
#include "tools/support/json.h"

namespace switchyard::fuzz {
namespace {

using Views = std::vector<std::string_view>;

Views ReferenceList(std::string_view list, char separator) {
  Views items = absl::StrSplit(list, separator, absl::SkipWhitespace());
  for (std::string_view& item : items) item = absl::StripAsciiWhitespace(item);
  return items;
}

// Writes each byte as <hex>, so that the stars are the only characters that are special to fnmatch.
std::string ForFnmatch(std::string_view text, bool keep_stars) {
  std::string words;
  for (const unsigned char byte : text) {
    absl::StrAppend(
        &words,
        keep_stars && byte == '*'
            ? "*"
            : absl::StrCat("<", absl::Hex(static_cast<unsigned char>(absl::ascii_tolower(byte))),
                           ">"));
  }
  return words;
}

bool IsPrintable(std::string_view text) {
  while (const size_t size = PrintableCharacterSize(text)) text.remove_prefix(size);
  return text.empty();
}

}  // namespace

// A parsed name is one trimmed line of the input. The same name is parsed from a file saved as
// Notepad saves it.
bool ManifestHolds(std::string_view input) {
  std::string_view name;
  if (ParseManifest(input, name) != nullptr) return true;
  const std::string saved = absl::StrCat("\xEF\xBB\xBF# Note\r\n\r\n  \"", name, "\" \r\n\r\n");
  std::string_view again;
  return !name.empty() && name == absl::StripAsciiWhitespace(name) &&
         name.find_first_of({"\r\n\0", 3}) == std::string_view::npos &&
         input.find(name) != std::string_view::npos && ParseManifest(saved, again) == nullptr &&
         again == name;
}

bool ListHolds(std::string_view input) {
  const Views expected = ReferenceList(input, ':');
  Views items;
  for (std::string_view item; TakeItem(input, ':', item);) items.push_back(item);
  return items == expected;
}

bool MultiStringHolds(std::string_view input) {
  Views expected = absl::StrSplit(input, '\0');
  expected.erase(std::ranges::find(expected, ""), expected.end());
  Views items;
  for (std::string_view item; TakeMultiStringItem(input, item);) items.push_back(item);
  return items == expected && input.empty();
}

// The input is PATTERNS/NAME.
bool PatternHolds(std::string_view input) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(input, absl::MaxSplits('/', 1));
  const std::string name = ForFnmatch(parts.second, false);
  const bool expected =
      std::ranges::any_of(ReferenceList(parts.first, ','), [&](std::string_view pattern) {
        return !name.empty() && fnmatch(ForFnmatch(pattern, true).c_str(), name.c_str(), 0) == 0;
      });
  return MatchesAny(parts.first, parts.second) == expected;
}

// Nothing that could steer a terminal or end a JSON string gets through, and clean text is kept.
bool EscapingHolds(std::string_view input) {
  Text shown;
  Text json;
  AppendPrintable(input, shown);
  AppendJsonString(input, json);
  size_t index = 1;
  while (index < json.size() && json.view()[index] != '"')
    index += json.view()[index] == '\\' ? 2 : 1;
  return IsPrintable(shown) && IsPrintable(json) && index == json.size() - 1 &&
         (shown.view() == input) == IsPrintable(input);
}

// An encoded Suspect decodes to the same value. Arbitrary bytes never decode to a key that could
// name another file.
bool SuspectHolds(std::string_view input) {
  const std::string_view text = input.substr(0, input.find('\0'));
  const Suspect written = {DigestOf(input), Text(text), Text(text), 3, Text(text), true};
  const Text bytes = written.Encode();
  const Suspect other = Suspect::Decode(absl::StrCat(bytes.c_str(), std::string(1, '\0'), input));
  return Suspect::Decode(bytes).Encode().view() == bytes.view() &&
         (other.library.empty() || IsDigest(other.program_key));
}

// Content that has lost or changed a byte, or is of another format, is refused.
bool ChecksumHolds(std::string_view input) {
  const std::string with_checksum(AddChecksum("format 1", input).view());
  std::string changed = with_checksum;
  changed[input.size() % changed.size()] ^= 1;
  std::string_view read;
  return !RemoveChecksum("format 2", with_checksum, read) &&
         !RemoveChecksum("format 1", changed, read) &&
         !RemoveChecksum("format 1", with_checksum.substr(0, input.size() % with_checksum.size()),
                         read) &&
         RemoveChecksum("format 1", with_checksum, read) && read == input;
}

// Any bytes decode to a PlatformInfo that survives encoding and decoding. An appended answer is
// found whatever bytes it holds.
bool PlatformInfoHolds(std::string_view input) {
  using on_demand::PlatformInfo;
  PlatformInfo info = PlatformInfo::Decode(input);
  const Text bytes = info.Encode();
  const bool reads_back = PlatformInfo::Decode(bytes).Encode().view() == bytes.view();
  cl_int status = 0;
  std::string_view answer;
  const bool is_inside = !info.FindAnswer(0, status, answer) || input.find(answer) != input.npos;
  Text answers;
  PlatformInfo::AppendAnswer(1, 0, input, answers);
  PlatformInfo::AppendAnswer(2, -30, input, answers);
  info.answers = answers;
  return reads_back && is_inside && !info.FindAnswer(3, status, answer) &&
         info.FindAnswer(2, status, answer) && status == -30 && answer == input;
}

// The input is either refused with a message, or gives consecutive dispatch table entries whose
// parameters parse back unchanged.
bool RegistryHolds(std::string_view input) {
  codegen::Registry registry;
  try {
    registry = codegen::ReadProjectRegistry(input);
  } catch (const codegen::RegistryError& error) {
    return *error.what() != '\0';
  }
  int slot = 0;
  return std::ranges::all_of(registry.functions, [&](const codegen::Function& function) {
    return function.slot == slot++ &&
           std::ranges::all_of(function.parameters, [](const codegen::Parameter& parameter) {
             return codegen::ParseParameter(parameter.declaration).declaration ==
                    parameter.declaration;
           });
  });
}

}  // namespace switchyard::fuzz
