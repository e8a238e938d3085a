#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"
#include "loader/codegen/trace_plan.h"

namespace switchyard::codegen {
namespace {

using absl::StrAppend;
using absl::StrCat;

std::string Wrapper(const Function& function, const TracePlan& plan) {
  std::vector<std::string> forwarded;
  forwarded.reserve(plan.parameters.size());
  for (const TracedParameter& parameter : plan.parameters) forwarded.push_back(parameter.forwarded);

  std::string text = "$result CL_API_CALL $name($parameters) {\n";
  text += "  Call call($slot);\n  call.SetArguments($arguments);\n";
  if (plan.enqueues_command) text += "  Enqueuing command(call, $handle);\n";
  StrAppend(&text, "  call.Run([&] { return next.$name(", absl::StrJoin(forwarded, ", "),
            "); });\n");
  for (const std::string& statement : plan.always) StrAppend(&text, "  ", statement, "\n");
  if (!plan.on_success.empty()) {
    StrAppend(&text, "  if (call.succeeded()) {\n    ", absl::StrJoin(plan.on_success, "\n    "),
              "\n  }\n");
  }
  text += "  call.Finish();\n";
  if (!plan.has_waited.empty())
    StrAppend(&text, "  if (", plan.has_waited, ") CollectFromEveryQueue(Effort::kUsual);\n");
  return Expand(text + "  return call.ResultAs<$result>();\n}\n", function);
}

std::string FormOf(const Parameter& parameter) {
  if (parameter.type == "const char*") return "Form::kString";
  // A callback's type is not all before its name.
  if (parameter.declaration.find_first_of("*[") != std::string::npos) return "Form::kPointer";
  return StrCat("kFormOf<", parameter.type, ">");
}

std::string Description(const Function& function, const TracePlan& plan) {
  std::string text = "    case $slot: {\n      static constexpr Parameter kParameters[] = {\n";
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const std::string& meaning = plan.parameters[index].meaning;
    StrAppend(&text, "          {\"", parameter.name, "\", ", FormOf(parameter),
              ", Meaning::", meaning,
              meaning == "kConstant" ? StrCat(", \"", parameter.type, "\"") : "", "},\n");
  }
  // An array cannot be empty.
  if (function.parameters.empty()) text += "          {}";
  StrAppend(&text, "      };\n      return {\"$name\", kFormOf<$result>, kParameters, ",
            function.parameters.size(), ", ", plan.enqueues_command ? "true" : "false",
            "};\n    }\n");
  return Expand(text, function);
}

}  // namespace

std::string EmitTraceWrappers(const Registry& registry) {
  return TableFile(registry, "tools/trace/layer/wrappers.h", "switchyard::trace", "kTraceTable",
                   ForEach(registry, [&](const Function& function) {
                     return Wrapper(function, PlanTrace(registry, function));
                   }));
}

std::string EmitTraceFunctions(const Registry& registry) {
  const std::string cases = ForEach(registry, [&](const Function& function) {
    return Description(function, PlanTrace(registry, function));
  });
  return CxxFile("#include \"tools/trace/names/functions.h\"\n", "switchyard::trace",
                 StrCat("Function DescribeFunction(uint32_t slot) {\n  switch (slot) {\n", cases,
                        "    default:\n      return {};\n  }\n}\n"));
}

}  // namespace switchyard::codegen
