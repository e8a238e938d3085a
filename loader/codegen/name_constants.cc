// This program generates the tables of constant names that tools/trace/names/constants.h declares.
// Usage: name_constants OUTPUT HEADER...
//
// The Khronos headers put each run of constants under a comment that names its type:
//
//   /* cl_mem_flags and cl_svm_mem_flags - bitfield */
//   #define CL_MEM_READ_WRITE (1 << 0)
//
// This program reads only the names. The compiler supplies the values when it compiles the output.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "loader/codegen/files.h"

namespace switchyard::codegen {
namespace {

using Words = std::vector<std::string>;

struct Group {
  bool is_bitfield = false;
  Words names;
};

using Groups = std::map<std::string, Group>;

bool IsNameCharacter(char character) { return absl::ascii_isalnum(character) || character == '_'; }

Words TypesInHeading(const Words& heading) {
  if (heading.size() > 1 && heading[1] == "Error") return {"error"};
  Words types;
  if (heading.size() < 2 || !heading[1].starts_with("cl_")) return types;
  for (const std::string& word : heading) {
    if (word.starts_with("cl_") && std::ranges::all_of(word, IsNameCharacter))
      types.push_back(word);
  }
  return types;
}

bool DefinesNumber(const Words& line) {
  if (line.size() < 3 || line[0] != "#define" || !line[1].starts_with("CL_")) return false;
  const bool takes_arguments = absl::StrContains(line[1], "(");
  const char first = line[2][0];
  return !takes_arguments && (absl::ascii_isdigit(first) || first == '-' || first == '(');
}

void ReadHeader(std::string_view text, Groups& groups) {
  Words types;
  bool follows_blank_line = false;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    const Words words = absl::StrSplit(line, absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    // A comment starts a new run if it follows a blank line or names a type. Other comments are
    // ignored.
    if (line.starts_with("/*") && (follows_blank_line || !TypesInHeading(words).empty())) {
      types = TypesInHeading(words);
      for (const std::string& type : types)
        groups[type].is_bitfield |= absl::StrContains(line, "bitfield");
    } else if (DefinesNumber(words)) {
      for (const std::string& type : types) groups[type].names.push_back(words[1]);
    }
    follows_blank_line = words.empty();
  }
}

std::string Emit(const Groups& groups) {
  std::string arrays;
  std::string index;
  for (const auto& [type, group] : groups) {
    if (group.names.empty()) continue;
    absl::StrAppend(&arrays, "constexpr Constant of_", type, "[] = {\n");
    // Each constant has an #ifdef, because the output may be compiled with other headers than
    // these, and includes only some of them.
    for (const std::string& name : group.names) {
      absl::StrAppend(&arrays, "#ifdef ", name, "\n    {static_cast<int64_t>(", name, "), \"", name,
                      "\"},\n#endif\n");
    }
    arrays += "    {}};\n";
    absl::StrAppend(&index, "    {\"", type, "\", ", group.is_bitfield ? "true" : "false", ", of_",
                    type, "},\n");
  }
  return absl::StrCat(
      "// Generated from the Khronos headers. Do not edit.\n"
      "#include \"tools/trace/names/constants.h\"\n\n"
      "namespace switchyard::trace {\nnamespace {\n\n",
      arrays, "\n}  // namespace\n\nconstinit const ConstantGroup kConstantGroups[] = {\n", index,
      "    {}};\n\n}  // namespace switchyard::trace\n");
}

void Generate(const Words& arguments) {
  if (arguments.size() < 2) throw std::runtime_error("expected OUTPUT HEADER...");
  Groups groups;
  for (size_t index = 1; index < arguments.size(); ++index)
    WithFile(arguments[index], [&](std::string_view text) { ReadHeader(text, groups); });
  if (!groups.contains("error")) throw std::runtime_error("the headers name no error codes");
  std::ofstream file(arguments[0], std::ios::binary);
  if (!(file << Emit(groups) << std::flush))
    throw std::runtime_error("cannot write " + arguments[0]);
}

}  // namespace
}  // namespace switchyard::codegen

int main(int argc, char** argv) {
  try {
    switchyard::codegen::Generate({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "name_constants: " << error.what() << "\n";
    return 1;
  }
  return 0;
}
