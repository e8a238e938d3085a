// This file generates the wrappers of the trace and check layers, and a description of each OpenCL
// function for those layers. A description is inferred from the types and names in the registry.
// tools/trace/names/functions.h defines its fields.

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "loader/codegen/emitters.h"
#include "loader/codegen/expand.h"

namespace switchyard::codegen {
namespace {

using absl::StrAppend;
using absl::StrCat;

bool IsHandle(const Registry& registry, std::string_view type) {
  return registry.null_errors.contains(std::string(type));
}

// Returns the type that the parameter points to, or the parameter's own type if it is not a
// pointer.
std::string PointeeOf(const Parameter& parameter) {
  return std::string(absl::StripPrefix(absl::StripSuffix(parameter.type, "*"), "const "));
}

bool EnqueuesCommand(const Function& function) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(function.parameters, name, &Parameter::name) != 0;
  };
  return has("event_wait_list") && has("event");
}

std::string FormOf(const Parameter& parameter) {
  if (parameter.type == "const char*") return "Form::kString";
  // This tests the whole declaration, because part of a callback's or an array's type follows the
  // name.
  if (parameter.declaration.find_first_of("*[") != std::string::npos) return "Form::kPointer";
  return StrCat("kFormOf<", parameter.type, ">");
}

std::string RoleOf(const Registry& registry, const Parameter& parameter) {
  const auto& [declaration, type, name] = parameter;
  if (name == "errcode_ret") return "kErrorOut";
  if (name.starts_with("blocking_")) return "kBlocking";
  if (name.starts_with("pfn_")) return "kCallback";
  if (IsHandle(registry, type)) return "kObject";
  if (!IsHandle(registry, PointeeOf(parameter))) return "kOther";
  if (type.starts_with("const ")) return "kObjectList";
  return name == "event" ? "kEventOut" : "kObjectsOut";
}

std::string MeaningOf(const Registry& registry, const Function& function,
                      const Parameter& parameter) {
  // These property lists consist of name-value pairs and a final zero. Other property lists may
  // contain nested lists.
  static const std::set<std::string> kPairs = {
      "const cl_context_properties*", "const cl_queue_properties*", "const cl_sampler_properties*"};
  static const std::set<std::string> kPlainNumbers = {"cl_bool", "cl_int", "cl_uint"};
  const auto& [declaration, type, name] = parameter;
  if (type == "cl_kernel" && EnqueuesCommand(function)) return "kKernelName";
  if (!type.ends_with("*")) {
    const bool is_constant = type.starts_with("cl_") && !type.starts_with("cl_GL") &&
                             !IsHandle(registry, type) && !kPlainNumbers.contains(type);
    return is_constant ? "kConstant" : "kNone";
  }
  if (IsHandle(registry, PointeeOf(parameter))) return name == "event" ? "kHandle" : "kHandles";
  if (PointeeOf(parameter) == "size_t" && absl::StrContains(name, "_work_")) return "kWorkSize";
  if (type == "const size_t*" && (name == "region" || name.ends_with("origin")))
    return "kCoordinates";
  if (type == "size_t*" || type == "cl_uint*" || type == "cl_ulong*") return "kNumber";
  if (type == "const cl_image_format*") return "kImageFormat";
  return kPairs.contains(type) ? "kProperties" : "kNone";
}

std::string Describe(const Registry& registry, const Function& function,
                     const Parameter& parameter) {
  const std::string meaning = MeaningOf(registry, function, parameter);
  const std::string pointee = PointeeOf(parameter);
  std::string text =
      StrCat("{.name = \"", parameter.name, "\", .form = ", FormOf(parameter),
             ", .role = Role::", RoleOf(registry, parameter), ", .meaning = Meaning::", meaning);
  if (meaning != "kNone") StrAppend(&text, ", .item_size = sizeof(", pointee, ")");
  if (IsHandle(registry, pointee)) {
    StrAppend(&text, ", .kind = kKindOf<", pointee,
              ">, .invalid_error = ", registry.null_errors.at(pointee));
  }
  if (meaning == "kConstant") StrAppend(&text, ", .constant_type = \"", parameter.type, "\"");
  return text + "}";
}

// Returns the type of handle that the function creates, or an empty string. The cl_event of an
// enqueued command does not count.
std::string CreatedType(const Registry& registry, const Function& function) {
  if (IsHandle(registry, function.result)) return function.result;
  for (const Parameter& parameter : function.parameters) {
    if (function.name.starts_with("clCreate") && RoleOf(registry, parameter) == "kObjectsOut")
      return PointeeOf(parameter);
  }
  return {};
}

// Returns a noun for the created object, such as "command queue". All memory objects have the type
// cl_mem, so their noun comes from the function's name.
std::string NounFor(const Function& function, std::string_view type) {
  if (type != "cl_mem") {
    return absl::StrReplaceAll(absl::StripSuffix(absl::StripPrefix(type, "cl_"), "_id"),
                               {{"_", " "}});
  }
  if (absl::StrContains(function.name, "SubBuffer")) return "sub-buffer";
  if (absl::StrContains(function.name, "Buffer")) return "buffer";
  return absl::StrContains(function.name, "Pipe") ? "pipe" : "image";
}

std::string DescribeEffect(const Registry& registry, const Function& function) {
  if (function.name.starts_with("clRetain")) return ", .effect = Effect::kRetains";
  if (function.name.starts_with("clRelease")) return ", .effect = Effect::kReleases";
  const std::string type = CreatedType(registry, function);
  if (type.empty()) return {};
  return StrCat(", .effect = Effect::kCreates, .created_kind = kKindOf<", type,
                ">, .created_noun = \"", NounFor(function, type), "\"");
}

std::string Describe(const Registry& registry, const Function& function) {
  std::string text = "    case $slot: {\n      static constexpr Parameter kParameters[] = {\n";
  for (const Parameter& parameter : function.parameters)
    StrAppend(&text, "          ", Describe(registry, function, parameter), ",\n");
  // An array cannot be empty.
  if (function.parameters.empty()) text += "          {}";
  StrAppend(&text,
            "      };\n      static constexpr Function kFunction = Indexed({.name = \"$name\", ",
            ".result = kFormOf<$result>, .parameters = kParameters, .parameter_count = ",
            function.parameters.size(),
            ", .enqueues_command = ", EnqueuesCommand(function) ? "true" : "false",
            DescribeEffect(registry, function), "});\n      return kFunction;\n    }\n");
  return Expand(text, function);
}

std::string Wrapper(const Function& function) {
  return Expand(
      StrCat("$result CL_API_CALL $name($parameters) {\n",
             "  return Wrap<$result, &DispatchTable::$name>($slot, SWITCHYARD_RETURN_ADDRESS()",
             function.parameters.empty() ? "" : ", $arguments", ");\n}\n"),
      function);
}

}  // namespace

std::string EmitLayerWrappers(const Registry& registry) {
  return TableFile(registry, "tools/trace/intercept/wrap.h", "switchyard::trace", "kWrapperTable",
                   ForEach(registry, Wrapper));
}

std::string EmitFunctionDescriptions(const Registry& registry) {
  const std::string cases =
      ForEach(registry, [&](const Function& function) { return Describe(registry, function); });
  return CxxFile("#include \"tools/trace/names/functions.h\"\n", "switchyard::trace",
                 StrCat("const Function& DescribeFunction(uint32_t slot) {\n",
                        "  static constexpr Function kUnknown = {};\n  switch (slot) {\n", cases,
                        "    default:\n      return kUnknown;\n  }\n}\n"));
}

}  // namespace switchyard::codegen
