// This file generates the loader's call path: the exported entry points, and the bottom table. The
// bottom table is the dispatch table beneath all layers, whose functions pass each call to a
// driver.

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

// Whether the handle alone decides where the call goes.
bool IsOrdinary(const Function& function) { return !function.custom && !function.TakesPlatform(); }

constexpr char kOpening[] = "$result CL_API_CALL $name($parameters) {\n";

std::string BottomFunction(const Function& function) {
  if (function.custom) return Expand("using custom::$name;\n", function);
  std::string body = kOpening;
  if (function.TakesPlatform()) body += "  $handle = Drivers().OrDefault($handle);\n";
  if (!function.IsInEveryTable()) {
    body +=
        "  if (bottom_gates.of[$slot] != kGateOpen && !HasSlotsOf($handle, $major, $minor)) {\n"
        "    return stub::$name($arguments);\n  }\n";
  }
  body += "  return DriverFunction<&DispatchTable::$name>($handle)";
  return Expand(body + "($arguments);\n}\n", function);
}

std::string EntryPoint(const Function& function) {
  std::string text = function.windows_only ? "" : "SWITCHYARD_EXPORT ";
  text += absl::StrCat("$name_t $name;\n", kOpening);
  if (function.asked_by_loaders) {
    text += "  if (void* answer; AnswersBeforeStart($handle, answer)) return answer;\n";
  }
  if (function.starts || function.TakesPlatform()) text += "  EnsureStarted();\n";
  text += IsOrdinary(function) ? "  return EntryFunction<&DispatchTable::$name>($handle, routes)"
                               : "  return Load(routes).$name";
  return Expand(text + "($arguments);\n}\n\n", function);
}

// The generated lookup takes an index into the dispatch table and not a name, because kSlotNames
// already holds the names.
std::string ExtensionEntryPoints(const Registry& registry) {
  const std::string cases = ForEach(registry, [](const Function& function) {
    if (!function.extension) return std::string();
    return Expand("    case $slot: return reinterpret_cast<void*>(&::$name);\n", function);
  });
  return absl::StrCat("void* ExtensionEntryPoint(unsigned slot) {\n  switch (slot) {\n", cases,
                      "    default: return nullptr;\n  }\n}\n");
}

}  // namespace

std::string EmitCustomRoutes(const Registry& registry) {
  return CxxFile("#pragma once\n#include \"loader/abi/dispatch_table.h\"\n", "switchyard::custom",
                 ForEach(registry, [](const Function& function) {
                   return function.custom ? Expand("$name_t $name;\n", function) : "";
                 }));
}

std::string EmitBottom(const Registry& registry) {
  return CxxFile(
      "#include \"loader/abi/custom_routes.h\"\n#include \"loader/api/bottom.h\"\n", "switchyard",
      absl::StrCat(
          "namespace {\nnamespace bottom {\n", ForEach(registry, BottomFunction),
          "}  // namespace bottom\n}  // namespace\n\nconstinit const DispatchTable kPlainTable = ",
          TableOf(registry, "bottom"), ";\n"));
}

std::string EmitEntryPoints(const Registry& registry) {
  return CxxFile(absl::StrCat("#include \"loader/api/bottom.h\"\n\nusing namespace switchyard;\n\n",
                              "extern \"C\" {\n", ForEach(registry, EntryPoint), "}\n"),
                 "switchyard", ExtensionEntryPoints(registry));
}

}  // namespace switchyard::codegen
