// Implements --bounds. It pads new buffers, fills the padding with a pattern before each launch,
// and reads the padding back after the kernel has finished.

#include "tools/check/rules/bounds.h"

#include <cstring>

#include "loader/os/threads.h"
#include "tools/check/rules/explanations.h"
#include "tools/check/state/commands.h"
#include "tools/check/state/kernels.h"
#include "tools/check/state/unseen_calls.h"
#include "tools/check/text/kernel_source.h"

namespace switchyard::check {
namespace {

// The padding is large enough to catch two common mistakes: a size that lacks its `*
// sizeof(double)`, and a global size that was rounded up to a whole work-group.
size_t PaddingFor(size_t size) {
  constexpr size_t kLeast = size_t{8} << 10;
  constexpr size_t kMost = size_t{1} << 20;
  return std::clamp(7 * std::min(size, kMost), kLeast, kMost);
}

// One byte of the pattern. Read as a half, a float or a double, the pattern is a small fraction, so
// arithmetic on it changes its bytes. Each argument has a different pattern, so that a copy from
// one buffer's padding to another's is found too.
uint8_t PatternAt(size_t offset, cl_uint argument) {
  return offset % 2 == 0 ? static_cast<uint8_t>(0x81 + 2 * (argument % 61)) : 0x3D;
}

struct GuardedBuffer {
  cl_uint argument;
  cl_mem handle;
  cl_mem_flags flags;
  size_t size;
  size_t padding;
  const Stack* created_at;
};

// Writes and reads the padding, with blocking commands on the program's queue. If a buffer's flags
// restrict host access, the bytes pass through a scratch buffer.
class PaddingTransfers {
 public:
  PaddingTransfers(cl_context context, cl_command_queue queue) : context_(context), queue_(queue) {}

  bool WritePattern(const GuardedBuffer& buffer) {
    if (!bytes_.Resize(buffer.padding)) return false;
    for (size_t index = 0; index < buffer.padding; ++index)
      bytes_[index] = PatternAt(buffer.size + index, buffer.argument);
    if (!RestrictsHostAccess(buffer)) {
      return below.clEnqueueWriteBuffer(queue_, buffer.handle, CL_TRUE, buffer.size, buffer.padding,
                                        bytes_.begin(), 0, nullptr, nullptr) == CL_SUCCESS;
    }
    return WithScratch(buffer, [&](cl_mem scratch) {
      return Copy(scratch, 0, buffer.handle, buffer.size, buffer.padding);
    });
  }

  // The distance from the buffer's end to the last byte that has changed. Zero if none has.
  size_t MeasureOverrun(const GuardedBuffer& buffer) {
    const auto read = [&](cl_mem from, size_t offset) {
      return below.clEnqueueReadBuffer(queue_, from, CL_TRUE, offset, buffer.padding,
                                       bytes_.begin(), 0, nullptr, nullptr) == CL_SUCCESS;
    };
    const auto read_copy = [&](cl_mem scratch) {
      return Copy(buffer.handle, buffer.size, scratch, 0, buffer.padding) && read(scratch, 0);
    };
    if (!bytes_.Resize(buffer.padding) ||
        !(RestrictsHostAccess(buffer) ? WithScratch(buffer, read_copy)
                                      : read(buffer.handle, buffer.size))) {
      return 0;
    }
    size_t end = buffer.padding;
    while (end != 0 && bytes_[end - 1] == PatternAt(buffer.size + end - 1, buffer.argument)) --end;
    return end;
  }

 private:
  static bool RestrictsHostAccess(const GuardedBuffer& buffer) {
    return (buffer.flags &
            (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY)) != 0;
  }

  template <typename Use>
  bool WithScratch(const GuardedBuffer& buffer, Use use) {
    cl_mem scratch = below.clCreateBuffer(context_, CL_MEM_COPY_HOST_PTR, buffer.padding,
                                          bytes_.begin(), nullptr);
    if (scratch == nullptr) return false;
    const bool has_worked = use(scratch);
    below.clReleaseMemObject(scratch);
    return has_worked;
  }

  bool Copy(cl_mem from, size_t from_offset, cl_mem to, size_t to_offset, size_t size) const {
    cl_event copied = nullptr;
    if (below.clEnqueueCopyBuffer(queue_, from, to, from_offset, to_offset, size, 0, nullptr,
                                  &copied) != CL_SUCCESS)
      return false;
    const bool has_finished = below.clWaitForEvents(1, &copied) == CL_SUCCESS;
    below.clReleaseEvent(copied);
    return has_finished;
  }

  cl_context context_;
  cl_command_queue queue_;
  Vector<uint8_t> bytes_;
};

// Whether the layer can safely wait for the kernel. The wait would hang if the kernel can finish
// only after the program does something more.
bool MayWaitFor(const KernelState& kernel) {
  const auto communicates_while_running = [](const Argument& argument) {
    return argument.is_svm || argument.kind == Argument::Kind::kPipe;
  };
  return !trace::IsInCallback() && !IsAnyUserEventUnset() && !MayEnqueueUnseen() &&
         !MaySetArgumentsUnseen() &&
         std::none_of(kernel.arguments, kernel.arguments + kernel.argument_count,
                      communicates_while_running);
}

// The padded buffers that the kernel may write. Clears `is_complete` if the kernel may also write a
// buffer that has no padding.
Vector<GuardedBuffer> PaddedBuffersOf(const KernelState& kernel, bool& is_complete) {
  Vector<GuardedBuffer> buffers;
  const Locked locked(objects_lock);
  for (cl_uint index = 0; index < kernel.argument_count; ++index) {
    const Argument& argument = kernel.arguments[index];
    const Object* object = argument.object.Get();
    if (object == nullptr || object->kind != ObjectKind::kMemory || argument.is_read_only) continue;
    const MemoryState& memory = object->state.memory;
    if (memory.is_buffer && memory.padding == 0) is_complete = false;
    auto* handle = object->As<cl_mem>();
    if (memory.padding == 0 || memory.mappings != nullptr ||
        std::ranges::find(buffers, handle, &GuardedBuffer::handle) != buffers.end()) {
      continue;
    }
    buffers.Append({index, handle, memory.flags, memory.size, memory.padding, object->created_at});
  }
  return buffers;
}

Finding Overrun(const KernelState& kernel, const GuardedBuffer& buffer, size_t bytes) {
  const std::string_view type = kernel.arguments[buffer.argument].type;
  const size_t element = SizeOfType(Trim(Head(type, type.size() - 1)));
  // The last element's upper bytes may have the pattern's values by chance.
  const size_t end =
      element != 0 ? (buffer.size + bytes + element - 1) / element * element : buffer.size + bytes;
  Finding finding = {Rule::kOutOfBounds, CL_SUCCESS,
                     Format("the kernel wrote {} {} bytes past the end of {}, which has {} bytes",
                            {bytes == buffer.padding ? "at least" : "up to", end - buffer.size,
                             NameOfArgument(kernel, buffer.argument), buffer.size})};
  if (element != 0)
    finding.message.AppendFormat(". That is index {}, of {} elements",
                                 {end / element - 1, buffer.size / element});
  finding.notes.Add(buffer.created_at, "the buffer was created here");
  return finding;
}

}  // namespace

size_t RunWithPadding(CheckedCall& call) {
  const auto size = call.Get<size_t>("size");
  const auto flags = call.Get<cl_mem_flags>("flags");
  const auto* contents = call.Get<const char*>("host_ptr");
  const auto* properties = call.Get<const cl_mem_properties*>("properties");
  const size_t padding = PaddingFor(size);
  // The layer cannot lengthen memory that belongs to the program or to another API.
  const bool can_pad =
      size != 0 && size <= SIZE_MAX - padding && (properties == nullptr || *properties == 0) &&
      (flags & CL_MEM_USE_HOST_PTR) == 0 &&
      (contents != nullptr) == ((flags & CL_MEM_COPY_HOST_PTR) != 0) &&
      size + padding <= GreatestLimit<cl_ulong>(call, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  Vector<char> longer;
  if (can_pad && (contents == nullptr || longer.Resize(size + padding))) {
    if (contents != nullptr) std::memcpy(longer.begin(), contents, size);
    const size_t size_index = call->function().Find("size");
    const size_t contents_index = call->function().Find("host_ptr");
    call->Replace(size_index, size + padding);
    call->Replace(contents_index, longer.begin());
    call->Run();
    if (call->succeeded()) return padding;
    call->Restore(size_index);
    call->Restore(contents_index);
  }
  call->Run();
  return 0;
}

Finding CheckRangeWithoutPadding(const CheckedCall& call) {
  Explanations found(CL_INVALID_VALUE);
  CheckBufferRanges(call, found);
  return found.Take();
}

void HidePadding(const CheckedCall& call) {
  const Object* memory = call.First(ObjectKind::kMemory);
  auto* answer = call.Get<size_t*>("param_value");
  if (memory != nullptr && answer != nullptr && call.Get<cl_uint>("param_name") == CL_MEM_SIZE)
    *answer -= memory->state.memory.padding;
}

void RunWithGuardedBuffers(CheckedCall& call) {
  const Object* kernel = call.ObjectFor("kernel");
  if (kernel == nullptr || kernel->context == nullptr || !MayWaitFor(kernel->state.kernel)) {
    CountUnguardedLaunch();
    return call->Run();
  }
  bool is_complete = true;
  const Vector<GuardedBuffer> buffers = PaddedBuffersOf(kernel->state.kernel, is_complete);
  PaddingTransfers transfers(kernel->context->As<cl_context>(),
                             call.Get<cl_command_queue>("command_queue"));
  bool is_guarded = !buffers.empty();
  {
    const os::ErrnoAndCancelGuard guard;
    for (const GuardedBuffer& buffer : buffers)
      is_guarded = is_guarded && transfers.WritePattern(buffer);
  }
  cl_event own_event = nullptr;
  auto* event = call.Get<cl_event*>(Role::kEventOut);
  if (event == nullptr && is_guarded) {
    event = &own_event;
    call->Replace(call->function().Find(Role::kEventOut), event);
  }
  call->Run();
  if (!call->succeeded()) return;
  if (!is_complete || is_guarded == buffers.empty()) CountUnguardedLaunch();
  if (!is_guarded) return;

  const os::ErrnoAndCancelGuard guard;
  const bool has_finished = below.clWaitForEvents(1, event) == CL_SUCCESS;
  if (own_event != nullptr) below.clReleaseEvent(own_event);
  for (const GuardedBuffer& buffer : buffers) {
    const size_t bytes = has_finished ? transfers.MeasureOverrun(buffer) : 0;
    if (bytes != 0) Report(call, Overrun(kernel->state.kernel, buffer, bytes));
  }
}

}  // namespace switchyard::check
