// This file parses the version numbers and C declarations that both registry.txt and cl.xml
// contain, and answers simple questions about a function.

#include "loader/codegen/model.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace switchyard::codegen {
namespace {

bool IsNameCharacter(char character) { return absl::ascii_isalnum(character) || character == '_'; }

}  // namespace

bool Function::TakesPlatform() const {
  return !parameters.empty() && parameters.front().type == "cl_platform_id";
}

bool Function::HasErrorParameter() const {
  return !parameters.empty() && parameters.back().name == "errcode_ret";
}

int Registry::StackBytes(const Function& function) const {
  int bytes = 0;
  for (const Parameter& parameter : function.parameters) {
    bytes += wide_types.contains(parameter.type) ? 8 : 4;
  }
  return bytes;
}

Version ParseVersion(std::string_view text) {
  const std::vector<std::string> parts = absl::StrSplit(text, '.');
  Version version;
  if (parts.size() != 2 || !absl::SimpleAtoi(parts[0], &version.major) ||
      !absl::SimpleAtoi(parts[1], &version.minor)) {
    throw RegistryError(absl::StrCat("\"", text, "\" is not a version such as 1.2"));
  }
  return version;
}

std::string NormalizeSpacing(std::string_view text) {
  std::string result;
  bool after_blank = false;
  for (const char character : text) {
    if (absl::ascii_isspace(character)) {
      after_blank = true;
      continue;
    }
    if (!result.empty() && IsNameCharacter(character)) {
      const char previous = result.back();
      if (previous == '*' || previous == ',' || (after_blank && IsNameCharacter(previous))) {
        result += ' ';
      }
    }
    result += character;
    after_blank = false;
  }
  return result;
}

Parameter ParseParameter(std::string_view declaration) {
  Parameter parameter;
  parameter.declaration = NormalizeSpacing(declaration);
  // A callback's name ends at the first parenthesis that closes, and an array's at its bracket.
  const std::string head =
      parameter.declaration.substr(0, parameter.declaration.find_first_of(")["));
  const size_t blank = head.rfind(' ');
  if (blank == std::string::npos || !IsNameCharacter(head.back())) {
    throw RegistryError(absl::StrCat("\"", declaration, "\" needs a type and a name"));
  }
  parameter.type = head.substr(0, blank);
  parameter.name = head.substr(blank + 1);
  return parameter;
}

}  // namespace switchyard::codegen
