// This file parses loader/abi/registry.txt line by line, and checks that every function in it can
// be routed. A # starts a comment.

#include "loader/codegen/project_reader.h"

#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace switchyard::codegen {
namespace {

using Words = std::vector<std::string>;

// slot NUMBER RESULT NAME SINCE TAG...
Function ReadSlot(const Words& words, int expected_slot) {
  constexpr size_t kFirstTag = 5;
  if (words.size() < kFirstTag) throw RegistryError("expected: slot NUMBER RESULT NAME SINCE");
  if (words[1] != absl::StrCat(expected_slot)) {
    throw RegistryError(absl::StrCat("expected slot ", expected_slot, ", not ", words[1]));
  }
  Function function;
  function.slot = expected_slot;
  function.result = words[2];
  function.name = words[3];
  function.since = ParseVersion(words[4]);
  const std::map<std::string, bool*> tags = {
      {"asked_by_loaders", &function.asked_by_loaders}, {"custom", &function.custom},
      {"elf_export_only", &function.elf_export_only},   {"extension", &function.extension},
      {"lists_platforms", &function.lists_platforms},   {"starts", &function.starts},
      {"windows_only", &function.windows_only}};
  for (size_t index = kFirstTag; index < words.size(); ++index) {
    const auto tag = tags.find(words[index]);
    if (tag == tags.end()) throw RegistryError(absl::StrCat("unknown tag ", words[index]));
    *tag->second = true;
  }
  return function;
}

// slotless RESULT NAME [windows_only | unregistered]
Function ReadSlotless(const Words& words) {
  const std::string tag = words.size() == 4 ? words[3] : "";
  if (words.size() != 3 && tag != "windows_only" && tag != "unregistered")
    throw RegistryError("expected: slotless RESULT NAME [windows_only | unregistered]");
  return {.name = words[2],
          .result = words[1],
          .windows_only = tag == "windows_only",
          .unregistered = tag == "unregistered"};
}

// `current` is the function that parameters belong to, or null.
void ReadLine(std::string_view line, Registry& registry, Function*& current) {
  line = line.substr(0, line.find('#'));
  const Words words = absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
  if (words.empty()) return;
  if (words[0] == "slot") {
    registry.functions.push_back(ReadSlot(words, static_cast<int>(registry.functions.size())));
    current = &registry.functions.back();
  } else if (words[0] == "slotless") {
    current = &registry.slotless.emplace_back(ReadSlotless(words));
  } else if (words[0] == "enum") {
    if (words.size() != 2) throw RegistryError("expected: enum TYPE");
    registry.enum_types.insert(words[1]);
  } else if (words[0] == "handle") {
    if (words.size() != 3) throw RegistryError("expected: handle TYPE ERROR");
    registry.null_errors[words[1]] = words[2];
  } else if (words[0] == "wide") {
    if (words.size() != 2) throw RegistryError("expected: wide TYPE");
    registry.wide_types.insert(words[1]);
  } else if (current == nullptr) {
    throw RegistryError("expected slot, slotless, handle, enum or wide");
  } else {
    current->parameters.push_back(ParseParameter(line));
  }
}

void CheckFunctions(const Registry& registry) {
  if (registry.functions.empty()) throw RegistryError("the registry has no slots");
  for (const Function& function : registry.slotless) {
    if (!function.TakesPlatform()) throw RegistryError(function.name + " needs a platform first");
  }
  std::set<std::string> names;
  for (const Function& function : registry.functions) {
    if (!names.insert(function.name).second) {
      throw RegistryError(absl::StrCat(function.name, " has two slots"));
    }
    if (!function.custom && (function.parameters.empty() ||
                             !registry.null_errors.contains(function.parameters[0].type))) {
      throw RegistryError(absl::StrCat(function.name, " needs a handle first, or the tag custom"));
    }
  }
}

}  // namespace

Registry ReadProjectRegistry(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw RegistryError("it is not UTF-8 text");
  Registry registry;
  Function* current = nullptr;
  int number = 0;
  for (const std::string_view line :
       absl::StrSplit(absl::StripPrefix(text, "\xEF\xBB\xBF"), '\n')) {
    ++number;
    try {
      ReadLine(line, registry, current);
    } catch (const RegistryError& error) {
      throw RegistryError(absl::StrCat("line ", number, ": ", error.what()));
    }
  }
  CheckFunctions(registry);
  return registry;
}

}  // namespace switchyard::codegen
