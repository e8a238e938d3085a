// This file implements the generator's text templates, and builds the parts that many generated
// files share.

#include "loader/codegen/expand.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace switchyard::codegen {

std::string Expand(std::string_view pattern, const Function& function) {
  std::vector<std::string> declarations;
  std::vector<std::string> names;
  for (const Parameter& parameter : function.parameters) {
    declarations.push_back(parameter.declaration);
    names.push_back(parameter.name);
  }
  return absl::StrReplaceAll(
      pattern, {{"$name", function.name},
                {"$result", function.result},
                {"$parameters", absl::StrJoin(declarations, ", ")},
                {"$arguments", absl::StrJoin(names, ", ")},
                {"$slot", absl::StrCat(function.slot)},
                {"$major", absl::StrCat(function.since.major)},
                {"$minor", absl::StrCat(function.since.minor)},
                {"$handle", names.empty() ? "" : names.front()},
                {"$errcode", function.HasErrorParameter() ? "errcode_ret" : "nullptr"}});
}

std::string ForEach(const Registry& registry,
                    const std::function<std::string(const Function&)>& emit) {
  std::string text;
  for (const Function& function : registry.functions) {
    const std::string code = emit(function);
    const bool guarded = function.windows_only && !code.empty();
    text += guarded ? absl::StrCat("#ifdef _WIN32\n", code, "#endif\n") : code;
  }
  return text;
}

std::string ExpandEach(const Registry& registry, std::string_view pattern) {
  return ForEach(registry, [&](const Function& function) { return Expand(pattern, function); });
}

std::string CxxFile(std::string_view preamble, std::string_view name_space, std::string_view body) {
  return absl::StrCat(kGeneratedNotice, preamble, "\nnamespace ", name_space, " {\n\n", body,
                      "\n}  // namespace ", name_space, "\n");
}

std::string TableOf(const Registry& registry, std::string_view name_space) {
  return absl::StrCat(
      "{\n", ExpandEach(registry, absl::StrCat("    .$name = ", name_space, "::$name,\n")), "}");
}

std::string TableFile(const Registry& registry, std::string_view header,
                      std::string_view name_space, std::string_view table,
                      std::string_view functions) {
  return CxxFile(
      absl::StrCat("#include \"", header, "\"\n"), name_space,
      absl::StrCat("namespace {\nnamespace slot {\n", functions,
                   "}  // namespace slot\n}  // namespace\n\n", "constinit const DispatchTable ",
                   table, " = ", TableOf(registry, "slot"), ";\n"));
}

}  // namespace switchyard::codegen
