// This file generates the DispatchTable type and the data about its entries, which are called
// slots: their names, their compile-time checks, and a stub for each that reports an error.

#include <algorithm>
#include <climits>
#include <functional>

#include "absl/strings/str_cat.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

std::string Members(const Registry& registry) {
  std::string members;
  for (const Function& function : registry.functions) {
    members += Expand("  $name_t* $name = nullptr;\n", function);
  }
  return members;
}

// Generates a typedef for each function. A repeated typedef compiles only if both definitions
// agree, so this checks every signature against the Khronos headers. It also supplies the typedefs
// that the headers lack.
std::string FunctionTypes(const Registry& registry) {
  std::string placeholders;
  for (const Function& function : registry.functions) {
    if (function.windows_only) placeholders += Expand("typedef void $name_t;\n", function);
  }
  return absl::StrCat(ExpandEach(registry, "typedef $result CL_API_CALL $name_t($parameters);\n"),
                      "#ifndef _WIN32\n", placeholders, "#endif\n");
}

// Generates the stub that handles a call which cannot reach a driver, because the handle is NULL or
// the driver lacks the function.
std::string Stub(const Registry& registry, const Function& function) {
  const std::string error = function.custom
                                ? "CL_INVALID_OPERATION"
                                : "$handle ? CL_INVALID_OPERATION : " +
                                      registry.null_errors.at(function.parameters.front().type);
  return Expand(absl::StrCat("$result CL_API_CALL $name($parameters) {\n",
                             "  return Fail<$result>(", error, ", $errcode);\n}\n"),
                function);
}

std::string Stubs(const Registry& registry) {
  return absl::StrCat(
      "namespace stub {\n",
      ForEach(registry, [&](const Function& function) { return Stub(registry, function); }),
      "}  // namespace stub\n\nconstinit const DispatchTable kStubTable = ",
      TableOf(registry, "stub"), ";\n");
}

// Generates SlotsPromisedBy. A driver of a given OpenCL version has all slots up to that version's
// last core function.
std::string PromisedSlots(const Registry& registry) {
  std::string text = "unsigned SlotsPromisedBy(cl_version version) {\n";
  Version last_seen = {INT_MAX, 0};
  for (auto function = registry.functions.rbegin(); function != registry.functions.rend();
       ++function) {
    if (function->extension || function->since >= last_seen) continue;
    last_seen = function->since;
    text += Expand("  if (version >= CL_MAKE_VERSION($major, $minor, 0)) return $slot + 1;\n",
                   *function);
  }
  return text + "  return 0;\n}\n";
}

}  // namespace

std::string EmitDispatchTable(const Registry& registry) {
  return CxxFile(
      absl::StrCat("#pragma once\n#include \"loader/abi/opencl.h\"\n\nextern \"C\" {\n",
                   FunctionTypes(registry), "}\n"),
      "switchyard",
      absl::StrCat("inline constexpr unsigned kSlotCount = ", registry.functions.size(), ";\n",
                   "inline constexpr unsigned kSlotsInEveryTable = ",
                   std::count_if(registry.functions.begin(), registry.functions.end(),
                                 std::mem_fn(&Function::IsInEveryTable)),
                   ";\n",
                   Expand("inline constexpr char kOpenClVersion[] = \"OpenCL $major.$minor\";\n\n",
                          registry.functions.back()),
                   "struct DispatchTable {\n", Members(registry), "};\n\nnamespace stub {\n",
                   ExpandEach(registry, "$name_t $name;\n"), "}  // namespace stub\n"));
}

std::string EmitSlotData(const Registry& registry) {
  std::string checks;
  std::string names;
  for (const Function& function : registry.functions) {
    checks += Expand("SWITCHYARD_CHECK_SLOT($name, $slot);\n", function);
    const std::string name = Expand("    \"$name\"\n", function);
    names += function.windows_only ? "#ifdef _WIN32\n" + name + "#endif\n" : name;
    names += "    \"\\0\"\n";
  }
  const std::string stack_checks = ForEach(registry, [&](const Function& function) {
    return absl::StrCat("SWITCHYARD_CHECK_STACK_BYTES(", function.name, ", ",
                        registry.StackBytes(function), ");\n");
  });
  return CxxFile("#include \"loader/abi/checks.h\"\n#include \"loader/abi/slots.h\"\n",
                 "switchyard",
                 absl::StrCat(checks, stack_checks, "\nconst char kSlotNames[] =\n", names,
                              "    ;\n\n", Stubs(registry), PromisedSlots(registry)));
}

}  // namespace switchyard::codegen
