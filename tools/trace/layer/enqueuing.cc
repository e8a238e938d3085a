// Obtains a cl_event for each command that is to be timed, and adds the command to its queue's
// pending commands, with its kernel name, work sizes and byte count.

#include "tools/trace/layer/enqueuing.h"

#include "loader/abi/handle.h"
#include "loader/os/inspection.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"
#include "tools/trace/layer/event_release.h"

namespace switchyard::trace {
namespace {

// Whether the kernel's name can be queried safely. If the call failed, the driver may not have
// validated the kernel handle, which could be any value.
bool IsSafeToAsk(const Call& call, cl_kernel kernel) {
  if (call.succeeded()) return true;
  const auto* queue = call.Get<const void*>(0);
  return call.error() != CL_INVALID_KERNEL && os::IsReadable(queue, sizeof(void*)) &&
         os::IsReadable(kernel, sizeof(void*)) && AsObject(kernel).table == AsObject(queue).table;
}

WorkSize WorkSizeOf(const Call& call, std::string_view parameter) {
  const auto dimensions = call.Get<cl_uint>("work_dim");
  const auto* items = call.Get<const size_t*>(parameter);
  WorkSize size;
  if (items == nullptr || dimensions > kMostDimensions) return size;
  size.dimensions = static_cast<uint8_t>(dimensions);
  std::copy_n(items, dimensions, size.items);
  return size;
}

uint64_t BytesMovedBy(const Call& call) {
  const auto* region = call.Get<const size_t*>("region");
  if (region == nullptr) return call.Get<size_t>("size");
  uint64_t item_size = 1;
  for (const char* parameter : {"dst_image", "src_image", "image"}) {
    if (auto* image = call.Get<cl_mem>(parameter))
      item_size = Ask<size_t>(below.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  }
  return item_size * region[0] * region[1] * region[2];
}

}  // namespace

void CommandTimer::Prepare() {
  Queue* known = FindQueue(call_.Get<cl_command_queue>(0));
  if (known == nullptr) return;
  if (known->references <= 0) {
    // The program has released the queue that had this handle. So an extension function, which
    // layers do not see, has created a new queue at the same address.
    known->hides_profiling = false;
    known->has_profiling = false;
  }
  if (!known->has_profiling || !MayHoldEvents() || IsInCallback() ||
      known->process != RecordingProcess(os::SystemThreadId())) {
    return;
  }
  queue_ = known;
  if (call_.Get<cl_event*>(Role::kEventOut) == nullptr)
    call_.Replace(call_.function().Find(Role::kEventOut), &own_event_);
}

bool CommandTimer::AddPendingCommand(uint64_t call_began, uint64_t call_ended) {
  const os::ErrnoAndCancelGuard guard;
  if (auto* kernel = call_.Get<cl_kernel>("kernel");
      kernel != nullptr && IsSafeToAsk(call_, kernel))
    kernel_name_ = AskText(below.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  if (queue_ == nullptr || !call_.succeeded()) return false;
  const auto* programs_event = call_.Get<const cl_event*>(Role::kEventOut);
  cl_event event = programs_event != nullptr ? *programs_event : own_event_;
  if (event == nullptr) return false;
  void* memory = Reallocate(nullptr, sizeof(Command));
  if (memory == nullptr) {
    if (programs_event == nullptr) below.clReleaseEvent(event);
    return false;
  }
  auto* command = new (memory) Command;
  command->event = event;
  command->call_ended = call_ended;
  // Copy the name: the call's trace event also needs it, and the command may be freed first.
  command->kernel.Append(kernel_name());
  command->trace_event = {.slot = call_.slot(),
                          .calling_thread = os::SystemThreadId(),
                          .call_began = call_began,
                          .bytes = BytesMovedBy(call_),
                          .global_size = WorkSizeOf(call_, "global_work_size"),
                          .local_size = WorkSizeOf(call_, "local_work_size")};
  if (programs_event != nullptr) {
    below.clRetainEvent(event);
    command->shared.key = BitsOf(event);
    AddHeldEvent(command->shared);
  }
  queue_->pending.Add(command);
  queue_->pending.Collect(CollectMode::kIfLongList);
  return true;
}

}  // namespace switchyard::trace
