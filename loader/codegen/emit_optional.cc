// This file generates the OpenCL functions of //loader/optional, in C99. Each generated function
// uses only the types in its own signature, because it must compile with any release of the Khronos
// headers since 2022.

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

// Generates code that calls `callee`, or reports an error if `callee` is null.
std::string CallOrFail(const Function& function) {
  if (function.result == "void") return "  if (callee != NULL) callee($arguments);\n";
  const std::string call = "  if (callee != NULL) return callee($arguments);\n";
  if (function.lists_platforms) return call + "  return SwitchyardNoPlatforms($arguments);\n";
  if (function.result == "cl_int") return call + "  return CL_INVALID_OPERATION;\n";
  if (!function.HasErrorParameter()) return call + "  return NULL;\n";
  return call + "  if ($errcode != NULL) *$errcode = CL_INVALID_OPERATION;\n  return NULL;\n";
}

std::string Wrapper(const Function& function) {
  if (!function.ExportedOnElf()) return "";
  // Each wrapper has its own declaration, because some releases of the headers lack some functions.
  std::string wrapper = absl::StrCat(R"($result CL_API_CALL $name($parameters);
$result CL_API_CALL $name($parameters) {
  typedef $result (CL_API_CALL* Callee)($parameters);
  static uintptr_t cache;
  const Callee callee = (Callee)SwitchyardCachedFunction(&cache, "$name");
)",
                                     CallOrFail(function), "}\n");
  if (function.parameters.empty()) absl::StrReplaceAll({{"$parameters", "void"}}, &wrapper);
  if (!function.ExportedOnWindows()) wrapper = "#ifndef _WIN32\n" + wrapper + "#endif\n";
  return Expand("\n" + wrapper, function);
}

}  // namespace

std::string EmitOptionalWrappers(const Registry& registry) {
  return absl::StrCat(kGeneratedNotice, "#include \"loader/optional/wrapper.h\"\n",
                      ForEach(registry, Wrapper));
}

}  // namespace switchyard::codegen
