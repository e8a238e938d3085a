#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

// An ICD 1 table carries no length, and drivers in use end theirs after this version's slots.
constexpr Version kNewestSlotsInEveryTable = {3, 0};

bool MayLiePastTableEnd(const Function& function) {
  return function.since > kNewestSlotsInEveryTable;
}

// Whether the handle alone decides where the call goes.
bool IsOrdinary(const Function& function) {
  return !function.custom && !function.TakesPlatform() && !MayLiePastTableEnd(function);
}

std::string Opening(const Function& function) {
  return absl::StrCat(IsOrdinary(function) ? "SWITCHYARD_FRAMELESS " : "",
                      "$result CL_API_CALL $name($parameters) {\n");
}

// Where a call ends that reached no driver.
std::string Refusal(const Registry& registry, const Function& function) {
  if (function.custom) return "";
  return Expand(
      absl::StrCat("SWITCHYARD_FRAMELESS $result CL_API_CALL $name($parameters) {\n",
                   "  return Fail<$result>($handle ? CL_INVALID_OPERATION : ",
                   registry.null_errors.at(function.parameters[0].type), ", $errcode);\n}\n"),
      function);
}

std::string BottomFunction(const Function& function) {
  if (function.custom) return Expand("using custom::$name;\n", function);
  std::string body = Opening(function);
  if (function.TakesPlatform()) body += "  $handle = PlatformOrDefault($handle);\n";
  if (MayLiePastTableEnd(function)) {
    body += "  if (!HasSlotsOf($handle, $major, $minor)) return refusal::$name($arguments);\n";
  }
  body += "  return Route<&DispatchTable::$name>($handle, bottom_gate, refusal::$name)";
  return Expand(body + "($arguments);\n}\n", function);
}

std::string EntryPoint(const Function& function) {
  std::string text = function.windows_only ? "" : "SWITCHYARD_EXPORT ";
  text += "$name_t $name;\n" + Opening(function);
  if (function.name == "clGetExtensionFunctionAddress") {
    text += "  if (AskedAsDriverBeforeStart($handle)) return nullptr;\n";
  }
  if (function.starts || function.TakesPlatform()) text += "  EnsureStarted();\n";
  text += IsOrdinary(function)
              ? "  return Route<&DispatchTable::$name>($handle, entry_gate, routes)"
              : "  return LoadSlot<&DispatchTable::$name>(routes)";
  return Expand(text + "($arguments);\n}\n\n", function);
}

}  // namespace

std::string EmitCustomRoutes(const Registry& registry) {
  return CxxFile("#pragma once\n#include \"loader/abi/dispatch_table.h\"\n", "switchyard::custom",
                 ForEach(registry, [](const Function& function) {
                   return function.custom ? Expand("$name_t $name;\n", function) : "";
                 }));
}

std::string EmitBottom(const Registry& registry) {
  const std::string table = TableOf(registry, "bottom");
  return CxxFile(
      "#include \"loader/abi/custom_routes.h\"\n#include \"loader/api/bottom.h\"\n", "switchyard",
      absl::StrCat(
          "namespace {\nnamespace refusal {\n",
          ForEach(registry, [&](const Function& function) { return Refusal(registry, function); }),
          "}  // namespace refusal\n\nnamespace bottom {\n", ForEach(registry, BottomFunction),
          "}  // namespace bottom\n}  // namespace\n\nconstinit DispatchTable routes = ", table,
          ";\n"));
}

std::string EmitEntryPoints(const Registry& registry) {
  // Slot numbers in place of names, which kSlotNames already holds.
  const std::string lookup = ForEach(registry, [](const Function& function) {
    if (!function.extension) return std::string();
    return Expand("    case $slot: return reinterpret_cast<void*>(&::$name);\n", function);
  });
  return CxxFile(absl::StrCat("#include \"loader/api/bottom.h\"\n\nusing namespace switchyard;\n\n",
                              "extern \"C\" {\n", ForEach(registry, EntryPoint), "}\n"),
                 "switchyard", AddressBySlot("ExtensionEntryPoint", lookup));
}

}  // namespace switchyard::codegen
