// Writes an ObjectEvent for each object that a call creates, retains or releases. Allocations of
// shared virtual memory count as objects too.

#include "tools/trace/layer/objects.h"

#include "loader/os/threads.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"
#include "tools/trace/layer/session.h"

namespace switchyard::trace {
namespace {

using Change = ObjectEvent::Change;

void RecordChange(Change change, const void* handle, std::string_view noun = {},
                  uint64_t bytes = 0) {
  if (handle == nullptr) return;
  ObjectEvent trace_event = {change, reinterpret_cast<uintptr_t>(handle), noun, bytes};
  WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), trace_event);
}

uint64_t SizeOf(const Call& call, cl_mem memory) {
  if (call.Has("size")) return call.Get<size_t>("size");
  const os::ErrnoAndCancelGuard guard;
  return Ask<size_t>(below.clGetMemObjectInfo, memory, CL_MEM_SIZE);
}

// Shared virtual memory has no handles, and is allocated and freed by separate functions.
void RecordSharedMemory(const Call& call) {
  if (call.slot() == SLOT_OF(clSVMAlloc))
    RecordChange(Change::kMade, call.result<void*>(), "SVM allocation", call.Get<size_t>("size"));
  if (call.slot() == SLOT_OF(clSVMFree))
    RecordChange(Change::kReleased, call.Get<void*>("svm_pointer"));
  // If the program gives clEnqueueSVMFree a callback, that callback calls clSVMFree itself.
  if (call.slot() != SLOT_OF(clEnqueueSVMFree) || call.Get<uint64_t>(Role::kCallback) != 0) return;
  for (cl_uint index = 0; index < call.Get<cl_uint>("num_svm_pointers"); ++index)
    RecordChange(Change::kReleased, call.Get<void* const*>("svm_pointers")[index]);
}

}  // namespace

void RecordReferences(const Call& call) {
  if (!options.has_summary) return;
  call.ForEachCreated([&](void* handle, ObjectKind kind, const char* noun) {
    const bool is_memory = kind == ObjectKind::kMemory;
    RecordChange(Change::kMade, handle, noun,
                 is_memory ? SizeOf(call, static_cast<cl_mem>(handle)) : 0);
  });
  if (!call.succeeded()) return;
  if (call.function().effect == Effect::kRetains)
    RecordChange(Change::kRetained, call.Get<void*>(0));
  if (call.function().effect == Effect::kReleases)
    RecordChange(Change::kReleased, call.Get<void*>(0));
  RecordSharedMemory(call);
}

}  // namespace switchyard::trace
