// Adds -cl-kernel-arg-info to builds, and asks the driver about each kernel's parameters. If the
// driver rejects the options of a build with no callback, the build runs again without the
// addition.

#include "tools/check/state/kernels.h"

#include <new>

#include "loader/abi/answer.h"
#include "tools/check/events/check_events.h"
#include "tools/check/text/kernel_source.h"

namespace switchyard::check {
namespace {

// The option is put first, since the application's last option could otherwise take it as a value.
constexpr std::string_view kAddedOption = "-cl-kernel-arg-info ";

constexpr cl_uint kMostArguments = 65'536;

Argument::Kind KindOf(cl_kernel_arg_address_qualifier space,
                      cl_kernel_arg_type_qualifier qualifiers, std::string_view type) {
  using Kind = Argument::Kind;
  if ((qualifiers & CL_KERNEL_ARG_TYPE_PIPE) != 0) return Kind::kPipe;
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return Kind::kLocal;
  if (EndsWith(type, "*")) return Kind::kBuffer;
  if (StartsWith(type, "image") && EndsWith(type, "_t")) return Kind::kImage;
  if (type == "sampler_t") return Kind::kSampler;
  if (type == "queue_t") return Kind::kQueue;
  // Any other type name may be a typedef for one of the kinds above.
  return space == CL_KERNEL_ARG_ADDRESS_PRIVATE && SizeOfType(type) != 0 ? Kind::kValue
                                                                         : Kind::kUnknown;
}

void DescribeArgument(cl_kernel kernel, cl_uint index, Argument& argument) {
  const auto ask = [&]<typename Value>(cl_kernel_arg_info name, Value& value) {
    value = Ask<Value>(below.clGetKernelArgInfo, kernel, index, name);
  };
  cl_kernel_arg_address_qualifier space = 0;
  cl_kernel_arg_access_qualifier access = 0;
  cl_kernel_arg_type_qualifier qualifiers = 0;
  ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER, space);
  if (space == 0) return;
  ask(CL_KERNEL_ARG_ACCESS_QUALIFIER, access);
  ask(CL_KERNEL_ARG_TYPE_QUALIFIER, qualifiers);
  const Text type = AskText(below.clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  argument.type = Intern(Trim(type));
  argument.name = Intern(AskText(below.clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_NAME));
  argument.kind = KindOf(space, qualifiers, argument.type);
  if (argument.kind == Argument::Kind::kValue) argument.value_size = SizeOfType(argument.type);
  argument.is_read_only =
      argument.kind == Argument::Kind::kImage
          ? access == CL_KERNEL_ARG_ACCESS_READ_ONLY
          : space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0;
}

bool AllocateArguments(KernelState& kernel, cl_uint count) {
  // Two threads that each set their own kernel's arguments must not share a cache line.
  constexpr size_t kSpareBytes = 128;
  void* memory = Reallocate(nullptr, count * sizeof(Argument) + kSpareBytes);
  if (memory == nullptr) return false;
  kernel.arguments = static_cast<Argument*>(memory);
  for (cl_uint index = 0; index < count; ++index) new (kernel.arguments + index) Argument;
  kernel.argument_count = count;
  return true;
}

bool HasAddedOption(cl_program handle) {
  const Locked locked(objects_lock);
  const Object* program = FindAny(handle);
  return program != nullptr && program->kind == ObjectKind::kProgram &&
         program->state.program.has_added_option;
}

// The build options that the application itself gave, without kAddedOption.
Text BuildOptionsOf(cl_program program, cl_device_id device) {
  const Vector<char> answer =
      AskList<char>(below.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_OPTIONS);
  const std::string_view all = trace::AsString(answer);
  const size_t start = all.find(Trim(kAddedOption));
  if (start == std::string_view::npos) return Text(all);
  return Format("{}{}", {Head(all, start), Tail(all, start + kAddedOption.size())});
}

}  // namespace

void RunWithArgumentInfo(CheckedCall& call) {
  Object* program = call.First(ObjectKind::kProgram);
  if (program == nullptr) return call->Run();
  const auto* given = call.Get<const char*>("options");
  const std::string_view own_options = given != nullptr ? given : "";
  Text all_options(kAddedOption);
  all_options.Append(own_options);
  const bool adds = program->state.program.is_from_source && program->context != nullptr &&
                    program->context->state.context.has_argument_info && !all_options.failed() &&
                    own_options.find(Trim(kAddedOption)) == std::string_view::npos;
  const size_t index = call->function().Find("options");
  const auto run = [&](bool with_option) {
    {
      const Locked locked(objects_lock);
      program->state.program.has_added_option = with_option;
      program->state.program.build_failed_at = nullptr;
    }
    call->Replace(index, with_option ? all_options.c_str() : given);
    call->Run();
  };
  run(adds);
  // A build with a callback is not run again: the driver may have called the callback already.
  const bool is_refused =
      call->error() == CL_INVALID_BUILD_OPTIONS || call->error() == CL_INVALID_COMPILER_OPTIONS;
  if (adds && is_refused && call.Get<uint64_t>(Role::kCallback) == 0) run(false);
}

bool AnswerBuildOptions(CheckedCall& call) {
  auto* program = call.Get<cl_program>("program");
  if (call.Get<cl_uint>("param_name") != CL_PROGRAM_BUILD_OPTIONS || !HasAddedOption(program) ||
      trace::IsInCallback()) {
    return false;
  }
  auto* device = call.Get<cl_device_id>("device");
  size_t size = 0;
  if (below.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, 0, nullptr, &size) !=
      CL_SUCCESS) {
    return false;
  }
  const Text text = BuildOptionsOf(program, device);
  call->Answer(Answer(text.c_str(), text.size() + 1, call.Get<size_t>("param_value_size"),
                      call.Get<void*>("param_value"), call.Get<size_t*>("param_value_size_ret")));
  return true;
}

bool HasArgumentInfo(cl_context context) {
  const auto devices = AskList<cl_device_id>(below.clGetContextInfo, context, CL_CONTEXT_DEVICES);
  return !devices.empty() && std::ranges::none_of(devices, [](cl_device_id device) {
    const Text version = AskText(below.clGetDeviceInfo, device, CL_DEVICE_VERSION);
    return !StartsWith(version, "OpenCL ") || StartsWith(version, "OpenCL 1.0") ||
           StartsWith(version, "OpenCL 1.1");
  });
}

void DescribeKernel(Object& kernel) {
  KernelState& state = kernel.state.kernel;
  auto* handle = kernel.As<cl_kernel>();
  const Text name = AskText(below.clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME);
  if (name.empty()) return;
  state.name = Intern(Head(name, kLongestNote));
  cl_uint count = 0;
  if (below.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr) !=
          CL_SUCCESS ||
      count > kMostArguments || !AllocateArguments(state, count)) {
    return;
  }
  if (kernel.context == nullptr || !kernel.context->state.context.has_argument_info) return;
  for (cl_uint index = 0; index < count; ++index)
    DescribeArgument(handle, index, state.arguments[index]);
}

void CopyArguments(const Object& from, Object& to) {
  const KernelState& original = from.state.kernel;
  KernelState& copy = to.state.kernel;
  copy.name = original.name;
  copy.has_unseen_arguments = original.has_unseen_arguments;
  if (original.arguments != nullptr && AllocateArguments(copy, original.argument_count))
    std::copy_n(original.arguments, original.argument_count, copy.arguments);
}

Text NameOfArgument(const KernelState& kernel, cl_uint index) {
  Text text = Format("argument {}", {index});
  if (index >= kernel.argument_count || *kernel.arguments[index].type == '\0') return text;
  const Argument& argument = kernel.arguments[index];
  text.AppendFormat(" ({}{}{}{})",
                    {argument.kind == Argument::Kind::kLocal ? "local " : "", argument.type,
                     *argument.name != '\0' ? " " : "", argument.name});
  return text;
}

}  // namespace switchyard::check
