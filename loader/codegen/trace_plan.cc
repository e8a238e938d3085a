#include "loader/codegen/trace_plan.h"

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace switchyard::codegen {
namespace {

using absl::StrCat;

class Planner {
 public:
  Planner(const Registry& registry, const Function& function)
      : registry_(registry), function_(function) {
    for (const Parameter& parameter : function.parameters)
      plan_.parameters.push_back({.forwarded = parameter.name});
    plan_.enqueues_command = Has("event_wait_list") && Has("event");
    for (size_t index = 0; index < function.parameters.size(); ++index) PlanParameter(index);
    PlanReferences();
    if (plan_.enqueues_command) PlanCommand();
    if (function.name == "clFinish" || function.name == "clWaitForEvents")
      plan_.has_waited = "true";
  }

  const TracePlan& plan() const { return plan_; }

 private:
  bool Has(std::string_view name) const {
    return std::ranges::count(function_.parameters, name, &Parameter::name) != 0;
  }

  bool IsHandle(std::string_view type) const {
    return registry_.null_errors.contains(std::string(type));
  }

  // Such as "command queue". All memory objects share a type, so the function's name must tell.
  std::string NounFor(std::string_view type) const {
    if (type != "cl_mem") {
      return absl::StrReplaceAll(absl::StripSuffix(absl::StripPrefix(type, "cl_"), "_id"),
                                 {{"_", " "}});
    }
    if (absl::StrContains(function_.name, "SubBuffer")) return "sub-buffer";
    if (absl::StrContains(function_.name, "Buffer")) return "buffer";
    return absl::StrContains(function_.name, "Pipe") ? "pipe" : "image";
  }

  void Read(size_t index, const char* meaning, std::string_view count) {
    plan_.parameters[index].meaning = meaning;
    plan_.on_success.push_back(
        StrCat("call.AddItems(", index, ", ", function_.parameters[index].name, ", ", count, ");"));
  }

  void PlanParameter(size_t index) {
    // These lists are pairs and then a zero. Others may hold further lists.
    static const std::set<std::string> kPairs = {"const cl_context_properties*",
                                                 "const cl_queue_properties*",
                                                 "const cl_sampler_properties*"};
    static const std::set<std::string> kPlainNumbers = {"cl_int", "cl_uint"};
    const auto& [declaration, type, name] = function_.parameters[index];
    TracedParameter& traced = plan_.parameters[index];
    const std::string_view pointee = absl::StripPrefix(absl::StripSuffix(type, "*"), "const ");
    if (name == "errcode_ret") {
      traced.forwarded = "call.WatchError(errcode_ret)";
    } else if (type == "const char*") {
      plan_.always.push_back(StrCat("call.AddString(", index, ", ", name, ");"));
    } else if (!type.ends_with("*")) {
      if (type.starts_with("cl_") && !type.starts_with("cl_GL") && !IsHandle(type) &&
          !kPlainNumbers.contains(type) && type != "cl_bool") {
        traced.meaning = "kConstant";
      }
      if (name.starts_with("blocking_")) plan_.has_waited = name;
      if (type == "cl_kernel" && plan_.enqueues_command) PlanKernel(index);
    } else if (IsHandle(pointee)) {
      PlanHandles(index, pointee);
    } else if (pointee == "size_t" && absl::StrContains(name, "_work_")) {
      traced.meaning = "kNumbers";
      plan_.always.push_back(StrCat("call.AddWorkSize(", index, ", ", name, ", work_dim);"));
    } else if (type == "const size_t*" && (name == "region" || name.ends_with("origin"))) {
      Read(index, "kNumbers", "3");
    } else if (type == "size_t*" || type == "cl_uint*" || type == "cl_ulong*") {
      Read(index, "kNumber", "1");
    } else if (type == "const cl_image_format*") {
      traced.meaning = "kImageFormat";
      plan_.on_success.push_back(StrCat("call.AddImageFormat(", index, ", ", name, ");"));
    } else if (kPairs.contains(type)) {
      traced.meaning = "kProperties";
      plan_.on_success.push_back(StrCat("call.AddProperties(", index, ", ", name, ");"));
    }
  }

  void PlanKernel(size_t index) {
    plan_.parameters[index].meaning = "kKernelName";
    plan_.on_success.push_back(
        StrCat("command.RunsKernel(", index, ", ", function_.parameters[index].name, ");"));
  }

  // An array of handles follows its length. One that comes back is followed by the count.
  void PlanHandles(size_t index, std::string_view handle) {
    const Parameter& array = function_.parameters[index];
    std::string count = "1";
    if (array.name == "event") {
      if (plan_.enqueues_command) plan_.parameters[index].forwarded = "command.WatchEvent(event)";
      Read(index, "kHandle", count);
    } else if (array.type.starts_with("const ")) {
      return Read(index, "kHandles", function_.parameters.at(index - 1).name);
    } else {
      plan_.parameters.at(index + 1).forwarded =
          StrCat("call.WatchCount(", array.name, ", ", function_.parameters[index + 1].name, ")");
      count = StrCat("call.CountUpTo(", function_.parameters.at(index - 1).name, ")");
      Read(index, "kHandles", count);
    }
    if (array.name == "event" || function_.name.starts_with("clCreate")) {
      plan_.on_success.push_back(
          StrCat("NoteEachMade(\"", NounFor(handle), "\", ", array.name, ", ", count, ");"));
    }
  }

  void PlanReferences() {
    if (IsHandle(function_.result)) {
      // A link that fails may still make a program.
      plan_.always.push_back(
          StrCat("NoteMade(\"", NounFor(function_.result), "\", call.ResultAs<$result>());"));
    }
    if (function_.name.starts_with("clRetain"))
      plan_.on_success.push_back("NoteRetained($handle);");
    if (function_.name.starts_with("clRelease"))
      plan_.on_success.push_back("NoteReleased($handle);");
  }

  void PlanCommand() {
    const auto image = std::ranges::find_if(function_.parameters, [](const Parameter& parameter) {
      return parameter.type == "cl_mem" && parameter.name.ends_with("image");
    });
    if (Has("size")) plan_.on_success.push_back("command.MovesBytes(size);");
    if (Has("region")) {
      plan_.on_success.push_back(
          StrCat("command.MovesRegion(region, ",
                 image != function_.parameters.end() ? image->name : "nullptr", ");"));
    }
    if (Has("work_dim"))
      plan_.on_success.push_back(
          "command.HasWorkSizes(work_dim, global_work_size, local_work_size);");
    plan_.on_success.push_back("command.Follow();");
  }

  const Registry& registry_;
  const Function& function_;
  TracePlan plan_;
};

}  // namespace

TracePlan PlanTrace(const Registry& registry, const Function& function) {
  return Planner(registry, function).plan();
}

}  // namespace switchyard::codegen
