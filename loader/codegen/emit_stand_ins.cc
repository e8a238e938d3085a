// This file generates a wrapper for each function that takes a platform first. The wrapper replaces
// a stand-in, which is the platform handle of a driver that is not loaded yet, with the driver's
// own handle, and then calls the driver.

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

constexpr char kForwarder[] = R"($result CL_API_CALL $name($parameters) {
  $handle = RealPlatform($handle);
  return DriverFunction<&DispatchTable::$name>($handle)($arguments);
}
)";

constexpr char kWrapper[] = R"($result CL_API_CALL $name($parameters) {
  auto* function = reinterpret_cast<decltype(&$name)>(FindDriversFunction($handle, "$name"));
  if (function == nullptr) return Fail<$result>(CL_INVALID_PLATFORM, $errcode);
  $handle = RealPlatform($handle);
  return function($arguments);
}
)";

std::string ForSlotsThatTakePlatform(const Registry& registry, std::string_view pattern) {
  return ForEach(registry, [&](const Function& function) {
    return function.TakesPlatform() ? Expand(pattern, function) : "";
  });
}

}  // namespace

std::string EmitStandInWrappers(const Registry& registry) {
  std::string types;
  for (const std::string& type : registry.enum_types) types += "using " + type + " = cl_uint;\n";
  const Registry slotless = {.functions = registry.slotless};
  return CxxFile(
      "#include \"loader/on_demand/stand_in_calls.h\"\n", "switchyard::on_demand",
      absl::StrCat(
          "namespace {\nnamespace wrapper {\n", types,
          ForSlotsThatTakePlatform(registry, kForwarder), ExpandEach(slotless, kWrapper),
          "}  // namespace wrapper\n}  // namespace\n\n",
          "void FillWithForwarders(DispatchTable& table) {\n",
          ForSlotsThatTakePlatform(registry, "  table.$name = wrapper::$name;\n"), "}\n\n",
          "void* SlotlessForwarder(std::string_view name) {\n",
          ExpandEach(slotless,
                     "  if (name == \"$name\") return reinterpret_cast<void*>(&wrapper::$name);\n"),
          "  return nullptr;\n}\n"));
}

}  // namespace switchyard::codegen
