// This file generates the loader's export lists: the ELF version script and the Windows .def files.

#include <map>

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"

namespace switchyard::codegen {
namespace {

std::string DefFile(const Registry& registry, bool decorated) {
  std::string text = "LIBRARY OpenCL.dll\nEXPORTS\n";
  for (const Function& function : registry.functions) {
    if (!function.ExportedOnWindows()) continue;
    absl::StrAppend(&text, "  ", function.name,
                    decorated ? absl::StrCat("@", registry.StackBytes(function)) : "", "\n");
  }
  return text;
}

}  // namespace

std::string EmitVersionScript(const Registry& registry) {
  std::map<Version, std::string> symbols;
  for (const Function& function : registry.functions) {
    if (!function.ExportedOnElf()) continue;
    absl::StrAppend(&symbols[function.since], "    ", function.name, ";\n");
  }
  std::string text;
  std::string parent;
  for (const auto& [version, names] : symbols) {
    const std::string node = absl::StrCat("OPENCL_", version.major, ".", version.minor);
    absl::StrAppend(&text, node, " {\n  global:\n", names,
                    parent.empty() ? "  local:\n    *;\n}" : "} ", parent, ";\n");
    parent = node;
  }
  return text;
}

std::string EmitPlainDef(const Registry& registry) { return DefFile(registry, false); }

std::string EmitDecoratedDef(const Registry& registry) { return DefFile(registry, true); }

}  // namespace switchyard::codegen
