#include "tools/trace/layer/objects.h"

#include "loader/os/threads.h"
#include "tools/trace/intercept/recorder.h"
#include "tools/trace/intercept/tables.h"
#include "tools/trace/layer/session.h"

namespace switchyard::trace {
namespace {

using Change = ObjectEvent::Change;

void Note(Change change, const void* handle, std::string_view noun = {}, uint64_t bytes = 0) {
  if (handle == nullptr) return;
  ObjectEvent record = {change, reinterpret_cast<uintptr_t>(handle), noun, bytes};
  WriteTraceEvent(os::SystemThreadId(), os::Nanoseconds(), record);
}

uint64_t SizeOf(const Call& call, cl_mem memory) {
  if (call.Has("size")) return call.Get<size_t>("size");
  const os::ErrnoAndCancelGuard guard;
  return Ask<size_t>(below.clGetMemObjectInfo, memory, CL_MEM_SIZE);
}

// Shared virtual memory has no handles, and functions of its own.
void NoteSharedMemory(const Call& call) {
  if (call.slot() == SLOT_OF(clSVMAlloc))
    Note(Change::kMade, call.result<void*>(), "SVM allocation", call.Get<size_t>("size"));
  if (call.slot() == SLOT_OF(clSVMFree)) Note(Change::kReleased, call.Get<void*>("svm_pointer"));
  // A function of the program's own calls clSVMFree itself.
  if (call.slot() != SLOT_OF(clEnqueueSVMFree) || call.Get<uint64_t>(Role::kCallback) != 0) return;
  for (cl_uint index = 0; index < call.Get<cl_uint>("num_svm_pointers"); ++index)
    Note(Change::kReleased, call.Get<void* const*>("svm_pointers")[index]);
}

}  // namespace

void RecordReferences(const Call& call) {
  if (!options.has_summary) return;
  call.ForEachCreated([&](void* handle, ObjectKind kind, const char* noun) {
    const bool is_memory = kind == ObjectKind::kMemory;
    Note(Change::kMade, handle, noun, is_memory ? SizeOf(call, static_cast<cl_mem>(handle)) : 0);
  });
  if (!call.succeeded()) return;
  if (call.function().effect == Effect::kRetains) Note(Change::kRetained, call.Get<void*>(0));
  if (call.function().effect == Effect::kReleases) Note(Change::kReleased, call.Get<void*>(0));
  NoteSharedMemory(call);
}

}  // namespace switchyard::trace
