// Checks each value that the program gives a kernel against the parameter's type. At a launch, it
// checks that no argument has been released or is still mapped.

#include "tools/check/rules/arguments.h"

#include <cstring>

#include "loader/os/threads.h"
#include "tools/check/rules/formatting.h"
#include "tools/check/rules/handles.h"
#include "tools/check/state/commands.h"
#include "tools/check/state/kernels.h"
#include "tools/check/state/mappings.h"
#include "tools/check/state/unseen_calls.h"
#include "tools/check/text/kernel_source.h"

namespace switchyard::check {
namespace {

using Kind = Argument::Kind;
using trace::BitsOf;

// The indices of clSetKernelArg's parameters. Finding them by name would be too slow for this call.
constexpr size_t kIndex = 1;
constexpr size_t kSize = 2;
constexpr size_t kValue = 3;

// No system maps memory below this.
constexpr uintptr_t kLowestAddress = 4096;

struct HandleType {
  ObjectKind kind;
  cl_int error;
  const char* name;
};

HandleType HandleTypeOf(Kind kind) {
  if (kind == Kind::kSampler) return {ObjectKind::kSampler, CL_INVALID_SAMPLER, "cl_sampler"};
  if (kind == Kind::kQueue)
    return {ObjectKind::kQueue, CL_INVALID_DEVICE_QUEUE, "cl_command_queue"};
  return {ObjectKind::kMemory, CL_INVALID_MEM_OBJECT, "cl_mem"};
}

Text NameOfSetArgument(const CheckedCall& call) {
  return NameOfArgument(call.ObjectAt(0)->state.kernel, call.Get<cl_uint>(kIndex));
}

// A finding that does not stop the call. The driver still gets the call, and may refuse it.
ArgumentCheck FindingWithoutRefusal(Rule rule, cl_int error, Text message) {
  return {{rule, error, std::move(message)}};
}

ArgumentCheck CheckLocal(const CheckedCall& call) {
  if (call.Get<void*>(kValue) != nullptr) {
    return FindingWithoutRefusal(
        Rule::kArgumentValue, CL_INVALID_ARG_VALUE,
        Format(
            "{} is local memory, so arg_value must be NULL, with the bytes to reserve in arg_size",
            {NameOfSetArgument(call)}));
  }
  if (call.Get<size_t>(kSize) != 0) return {};
  return FindingWithoutRefusal(
      Rule::kArgumentSize, CL_INVALID_ARG_SIZE,
      Format("{} is local memory, and arg_size is 0", {NameOfSetArgument(call)}));
}

// The memory object or sampler, released or not, whose handle is the argument's value. Null if the
// value is not such a handle.
Object* HandleIn(const CheckedCall& call) {
  void* value = nullptr;
  if (call.Get<size_t>(kSize) != sizeof(value) || call.Get<void*>(kValue) == nullptr)
    return nullptr;
  std::memcpy(static_cast<void*>(&value), call.Get<void*>(kValue), sizeof(value));
  if (BitsOf(value) < kLowestAddress) return nullptr;
  Object* object = FindLive(value);
  if (object == nullptr) {
    const Locked locked(objects_lock);
    object = FindAny(value);
  }
  const bool fits = object != nullptr &&
                    (object->kind == ObjectKind::kMemory || object->kind == ObjectKind::kSampler);
  return fits ? object : nullptr;
}

ArgumentCheck CheckPlainValue(const CheckedCall& call, const Argument& argument) {
  const auto size = call.Get<size_t>(kSize);
  if (call.Get<void*>(kValue) == nullptr) {
    return FindingWithoutRefusal(
        Rule::kArgumentValue, CL_INVALID_ARG_VALUE,
        Format("{} needs a value, and arg_value is NULL", {NameOfSetArgument(call)}));
  }
  if (size == argument.value_size) return {};
  ArgumentCheck check =
      FindingWithoutRefusal(Rule::kArgumentSize, CL_INVALID_ARG_SIZE,
                            Format("{} takes {} bytes, and arg_size is {}",
                                   {NameOfSetArgument(call), argument.value_size, size}));
  if (const Object* object = HandleIn(call))
    check.finding.message.AppendFormat(". The value is {}, so the index may be wrong",
                                       {WithArticle(object->noun)});
  return check;
}

Finding Released(const KernelState& kernel, cl_uint index, const Object* object) {
  Finding finding = {
      Rule::kReleasedObject, CL_INVALID_KERNEL_ARGS,
      Format("{} is {} that was released",
             {NameOfArgument(kernel, index), WithArticle(object ? object->noun : "object")})};
  if (object != nullptr) AddHistory(*object, finding.notes);
  finding.notes.Add(kernel.arguments[index].set_at, "the argument was set here");
  return finding;
}

// Whether the kernel may write `memory`. A kernel may omit `const` on a pointer that it only reads,
// so for a buffer the kernel's source decides.
bool MayWrite(const Object& kernel, const Argument& argument, const Object& memory) {
  if (argument.kind == Kind::kUnknown || argument.is_read_only ||
      (memory.state.memory.flags & CL_MEM_READ_ONLY) != 0) {
    return false;
  }
  if (argument.kind != Kind::kBuffer) return true;
  auto* program = Ask<cl_program>(below.clGetKernelInfo, kernel.As<cl_kernel>(), CL_KERNEL_PROGRAM);
  if (program == nullptr) return false;
  const Vector<char> source = AskList<char>(below.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
  return !OnlyReads(trace::AsString(source), kernel.state.kernel.name, argument.name);
}

Finding CheckNotMapped(const Object& kernel, cl_uint index, const Object& memory) {
  Mapping mapping = {};
  {
    const Locked locked(objects_lock);
    const Mapping* found = FindMapping(memory);
    if (found == nullptr) return {};
    mapping = *found;
  }
  // A user event may delay the launch until the program has unmapped the memory.
  if (IsAnyUserEventUnset()) return {};
  const bool writes = MayWrite(kernel, kernel.state.kernel.arguments[index], memory);
  if (!writes && !mapping.is_for_writing) return {};
  Finding finding = {
      Rule::kMappedBuffer, CL_SUCCESS,
      Format("the kernel {} {}, which is {} that the host has mapped for {}. Unmap it first",
             {writes ? "writes" : "uses", NameOfArgument(kernel.state.kernel, index),
              WithArticle(memory.noun), mapping.is_for_writing ? "writing" : "reading"})};
  finding.notes.Add(mapping.call_site, "it was mapped here");
  return finding;
}

}  // namespace

ArgumentCheck SetArgumentChecker::Check() {
  Object* kernel = call_.ObjectAt(0);
  if (kernel == nullptr) return {};
  KernelState& state = kernel->state.kernel;
  if (state.arguments == nullptr) {
    const os::ErrnoAndCancelGuard guard;
    DescribeKernel(*kernel);
    state.has_unseen_arguments |= state.arguments == nullptr;
  }
  if (call_.Get<cl_uint>(kIndex) >= state.argument_count) return {};
  argument_ = &state.arguments[call_.Get<cl_uint>(kIndex)];
  if (call_->slot() != SLOT_OF(clSetKernelArg)) return {};

  if (argument_->kind == Kind::kLocal) return CheckLocal(call_);
  if (const auto address = call_.Get<uintptr_t>(kValue); address != 0 && address < kLowestAddress) {
    return {{Rule::kArgumentValue, CL_INVALID_ARG_VALUE,
             Format("arg_value is the number {}, and must be the address of the value", {address})},
            /*refuses=*/true};
  }
  if (argument_->kind == Kind::kValue) return CheckPlainValue(call_, *argument_);
  return CheckHandleValue(*argument_);
}

ArgumentCheck SetArgumentChecker::CheckHandleValue(const Argument& argument) {
  const auto* address = call_.Get<const void*>(kValue);
  HandleType type = HandleTypeOf(argument.kind);
  if (argument.kind == Kind::kUnknown) {
    // The parameter's type is unknown. A value that equals a known handle is taken to be that
    // handle, since a plain number will not match an object's address by chance.
    const Object* object = HandleIn(call_);
    if (object != nullptr && object->kind == ObjectKind::kSampler)
      type = HandleTypeOf(Kind::kSampler);
    if (object == nullptr) return {};
  } else if (const auto size = call_.Get<size_t>(kSize); size != sizeof(void*)) {
    return FindingWithoutRefusal(
        Rule::kArgumentSize, CL_INVALID_ARG_SIZE,
        Format("{} takes a {}, so arg_size must be {}, and is {}",
               {NameOfSetArgument(call_), type.name, sizeof(void*), size}));
  }
  void* handle = nullptr;
  if (address != nullptr) std::memcpy(static_cast<void*>(&handle), address, sizeof(handle));
  // A pointer argument may be null.
  if (handle == nullptr && argument.kind == Kind::kBuffer) return {};
  value_ = FindLive(handle);
  if (value_ == nullptr || value_->kind != type.kind) {
    const os::ErrnoAndCancelGuard guard;
    if (const Object* passed = FindLive(address)) {
      return {{Rule::kArgumentValue, type.error,
               Format("arg_value is the {} itself, and must be the address of its handle",
                      {passed->noun})},
              /*refuses=*/true};
    }
    Finding finding = CheckHandle(handle, {type.kind, type.error}, value_);
    if (finding.rule == Rule::kInvalidHandle && !finding.is_consequence) {
      finding.message =
          Format("{} takes a {}, and {} is not a handle that OpenCL has given the program",
                 {NameOfSetArgument(call_), type.name, Hex(BitsOf(handle))});
    }
    if (finding) return {std::move(finding), /*refuses=*/true};
  }
  if (const Object* kernel = call_.ObjectAt(0); HaveDifferentContexts(value_, kernel)) {
    return {MixedContexts(*value_, Format("the {}", {value_->noun}), *kernel, "the kernel"),
            /*refuses=*/value_->context->dispatch_table != kernel->context->dispatch_table};
  }
  if (value_ == nullptr || value_->kind != ObjectKind::kMemory) return {};
  const bool is_buffer = value_->state.memory.is_buffer;
  if ((argument.kind == Kind::kBuffer && !is_buffer) ||
      (argument.kind == Kind::kImage && is_buffer)) {
    ArgumentCheck check =
        FindingWithoutRefusal(Rule::kArgumentValue, CL_INVALID_ARG_VALUE,
                              Format("{} takes {}, and this is {}",
                                     {NameOfSetArgument(call_), is_buffer ? "an image" : "a buffer",
                                      WithArticle(value_->noun)}));
    check.finding.notes.Add(value_->created_at, "it was created here");
    return check;
  }
  return {};
}

void SetArgumentChecker::Finish(const Stack* call_site) const {
  if (argument_ == nullptr) return;
  argument_->failed_at = call_->succeeded() ? nullptr : call_site;
  if (!call_->succeeded()) return;
  argument_->is_set = true;
  argument_->is_svm = call_->slot() != SLOT_OF(clSetKernelArg);
  argument_->local_bytes =
      !argument_->is_svm && call_.Get<void*>(kValue) == nullptr &&
              (argument_->kind == Kind::kLocal || argument_->kind == Kind::kUnknown)
          ? call_.Get<size_t>(kSize)
          : 0;
  argument_->object = WeakReference::To(value_);
  argument_->set_at = call_site;
}

ArgumentCheck CheckArgumentsOfLaunch(const CheckedCall& call) {
  const Object* kernel = call.ObjectFor("kernel");
  if (kernel == nullptr || MaySetArgumentsUnseen()) return {};
  const KernelState& state = kernel->state.kernel;
  ArgumentCheck check;
  for (cl_uint index = 0; index < state.argument_count; ++index) {
    const Argument& argument = state.arguments[index];
    if (argument.object.object == nullptr) continue;
    const Object* object = nullptr;
    {
      const Locked locked(objects_lock);
      object = argument.object.Get();
      if (object == nullptr || object->is_destroyed) {
        Finding finding = Released(state, index, object);
        finding.FollowsFrom(argument.failed_at, "the failure to set the argument again here");
        return {std::move(finding), /*refuses=*/true};
      }
    }
    if (!check.finding && object->kind == ObjectKind::kMemory)
      check.finding = CheckNotMapped(*kernel, index, *object);
  }
  return check;
}

}  // namespace switchyard::check
