// Explains why a program could not be created or built, and why a kernel could not be created or
// given an argument.

#include "tools/check/rules/explanations.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/state/kernels.h"
#include "tools/check/text/spelling.h"

namespace switchyard::check {
namespace {

void ExplainSources(const CheckedCall& call, Explanations& found) {
  const auto count = call.Get<cl_uint>("count");
  const auto* strings = ReadArgument<const char*>(call, "strings", count);
  if (count == 0 || strings == nullptr) {
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE,
              Text(count == 0 ? "count is 0" : "strings is NULL"));
    return;
  }
  const size_t missing = std::find(strings, strings + count, nullptr) - strings;
  if (missing != count) {
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE,
              Format("strings[{}] is NULL. The source may not have been read", {missing}));
  }
}

void ExplainBuildCall(const CheckedCall& call, Explanations& found) {
  const cl_int error = call->error();
  if (error == CL_INVALID_BUILD_OPTIONS || error == CL_INVALID_COMPILER_OPTIONS ||
      error == CL_INVALID_LINKER_OPTIONS) {
    const auto* given = call.Get<const char*>("options");
    Finding& finding = found.Add(
        Rule::kBuildOptions, error,
        Format("the driver does not take the options \"{}\"", {given != nullptr ? given : ""}));
    trace::ForEachBuildLog(
        call.Get<cl_program>("program"),
        [&](std::string_view /*device*/, std::string_view log) { finding.log = Text(log); });
  }
  if (error == CL_COMPILER_NOT_AVAILABLE || error == CL_LINKER_NOT_AVAILABLE) {
    found.Add(Rule::kUnsupported, error,
              Text(error == CL_COMPILER_NOT_AVAILABLE ? "the device has no compiler"
                                                      : "the device has no linker"));
  }
  Object* program = call.First(ObjectKind::kProgram);
  if (program == nullptr) return;
  const Stack* call_site = call.call_site();
  const Locked locked(objects_lock);
  if (program->holders == 0) {
    program->state.program.build_failed_at = call_site;
  } else if (error == CL_INVALID_OPERATION) {
    found.Add(Rule::kProgramInUse, error,
              Format("a program cannot be built again while it has kernels, and this one has {}",
                     {program->holders}));
  }
}

void ExplainNotBuilt(const CheckedCall& call, Explanations& found) {
  const Object* program = call.First(ObjectKind::kProgram);
  if (call->error() != CL_INVALID_PROGRAM_EXECUTABLE || program == nullptr) return;
  const Locked locked(objects_lock);
  const Stack* failed_at = program->state.program.build_failed_at;
  Finding& finding = found.Add(
      Rule::kProgramNotBuilt, CL_INVALID_PROGRAM_EXECUTABLE,
      Text(failed_at != nullptr ? "the program did not build"
                                : "the program has not been built. Call clBuildProgram first"));
  finding.FollowsFrom(failed_at, "the build that failed here");
  if (failed_at == nullptr) finding.notes.Add(program->created_at, "it was created here");
}

Text ListOfNames(std::string_view names) {
  constexpr size_t kMostListed = 8;
  Text list;
  size_t count = 0;
  for (std::string_view name; TakeItem(names, ';', name);) {
    if (++count <= kMostListed) list.AppendFormat("{}{}", {count > 1 ? ", " : "", name});
  }
  if (count > kMostListed) list.AppendFormat(" and {} more", {count - kMostListed});
  return list;
}

void ExplainKernelName(const CheckedCall& call, Explanations& found) {
  const auto* wanted = call.Get<const char*>("kernel_name");
  if (wanted == nullptr)
    found.Add(Rule::kMissingValue, CL_INVALID_VALUE, Text("kernel_name is NULL"));
  if (wanted == nullptr || call->error() != CL_INVALID_KERNEL_NAME) return;
  const Vector<char> answer = AskList<char>(below.clGetProgramInfo, call.Get<cl_program>("program"),
                                            CL_PROGRAM_KERNEL_NAMES);
  const std::string_view names = trace::AsString(answer);
  Text message = Format("the program has no kernel \"{}\"", {wanted});
  if (const std::string_view nearest = NearestName(wanted, names, ';'); !nearest.empty()) {
    message.AppendFormat(". Did you mean \"{}\"?", {nearest});
  } else if (HasItems(names, ';')) {
    message.AppendFormat(". It has {}", {ListOfNames(names)});
  } else if (!answer.empty()) {
    message.Append(". It has no function that is marked `kernel`");
  }
  found.Add(Rule::kKernelName, CL_INVALID_KERNEL_NAME, std::move(message));
}

}  // namespace

Finding ExplainBuild(const trace::FailedBuild& build) {
  const char* step = build.slot == SLOT_OF(clLinkProgram)      ? "link"
                     : build.slot == SLOT_OF(clCompileProgram) ? "compile"
                                                               : "build";
  Finding finding = {Rule::kBuildFailure, CL_SUCCESS, Format("the program did not {}", {step})};
  Text last_log;
  trace::ForEachBuildLog(build.program, [&](std::string_view device, std::string_view log) {
    finding.message.AppendFormat("{} {}", {last_log.empty() ? " for" : ",", device});
    if (last_log.view() != log) finding.log.AppendFormat("{}\n", {Trim(log)});
    last_log = Text(log);
  });
  if (const std::string_view given = Trim(build.options.view()); !given.empty())
    finding.message.AppendFormat(", with the options \"{}\"", {given});
  if (build.program == nullptr)
    finding.message.Append(". The driver made no program that has a log");
  return finding;
}

void ExplainPrograms(const CheckedCall& call, Explanations& found) {
  if (call->slot() == SLOT_OF(clCreateProgramWithSource)) ExplainSources(call, found);
  if (trace::CallbackKindOf(call->slot()) == trace::CallbackKind::kBuild)
    ExplainBuildCall(call, found);
  ExplainNotBuilt(call, found);
}

void ExplainKernels(const CheckedCall& call, Explanations& found) {
  if (call->slot() == SLOT_OF(clCreateKernel)) ExplainKernelName(call, found);
  const Object* kernel = call.First(ObjectKind::kKernel);
  if (kernel == nullptr || kernel->state.kernel.arguments == nullptr || !call->Has("arg_index"))
    return;
  const KernelState& state = kernel->state.kernel;
  const auto index = call.Get<cl_uint>("arg_index");
  if (index >= state.argument_count) {
    found.Add(Rule::kArgumentIndex, CL_INVALID_ARG_INDEX,
              Format("arg_index is {}, and the kernel has {} argument{}, counted from 0",
                     {index, state.argument_count, state.argument_count == 1 ? "" : "s"}));
  } else if (call->error() == CL_INVALID_ARG_SIZE) {
    found.Add(Rule::kArgumentSize, CL_INVALID_ARG_SIZE,
              Format("arg_size is {}, which is not the size of {}",
                     {call.Get<size_t>("arg_size"), NameOfArgument(state, index)}));
  } else if (call->error() == CL_INVALID_ARG_VALUE || call->error() == CL_INVALID_MEM_OBJECT) {
    found.Add(Rule::kArgumentValue, call->error(),
              Format("the driver does not take this value for {}", {NameOfArgument(state, index)}));
  }
}

}  // namespace switchyard::check
