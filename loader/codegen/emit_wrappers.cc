// This file generates two sources for the tests: the functions of a mock driver, and code that
// calls every OpenCL function.

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {

std::string EmitMockFunctions(const Registry& registry) {
  return TableFile(registry, "tests/mocks/echo.h", "switchyard::mock", "kEchoTable",
                   ExpandEach(registry, R"($result CL_API_CALL $name($parameters) {
  return Arrival<$result>("$name")($arguments);
}
)"));
}

std::string EmitCaller(const Registry& registry) {
  const std::string declarations = ExpandEach(registry, "extern \"C\" $name_t $name;\n");
  const std::string calls = ForEach(registry, [](const Function& function) {
    const std::string linked = "  checker.Check(\"$name\", &$name);\n";
    const std::string looked_up = "  checker.Check(\"$name\", LookUp<$name_t>(\"$name\"));\n";
    if (function.ExportedOnWindows()) return Expand(linked, function);
    if (function.windows_only) return Expand(looked_up, function);
    return Expand("#ifdef _WIN32\n" + looked_up + "#else\n" + linked + "#endif\n", function);
  });
  return CxxFile("#include \"tests/caller/checker.h\"\n\n" + declarations, "switchyard::caller",
                 absl::StrCat("void CheckEveryFunction(Checker& checker) {\n", calls, "}\n"));
}

}  // namespace switchyard::codegen
