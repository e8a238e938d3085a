// Follows what each call does to the program's objects: creating, retaining and releasing them,
// returning their handles from queries, enqueueing commands, and waiting.

#include "tools/check/state/tracking.h"

#include <new>

#include "loader/os/inspection.h"
#include "loader/os/threads.h"
#include "tools/check/state/commands.h"
#include "tools/check/state/kernels.h"
#include "tools/check/state/leaks.h"
#include "tools/check/state/mappings.h"
#include "tools/check/state/unseen_calls.h"
#include "tools/trace/intercept/recorder.h"

namespace switchyard::check {
namespace {

using trace::Effect;

// objects_lock guards these.
constinit FailedCreation failed_creations[trace::kObjectKindCount];

Object* OwnerOfNew(const CheckedCall& call, ObjectKind kind) {
  if (kind == ObjectKind::kContext || kind == ObjectKind::kDevice) return nullptr;
  Object* first = call.ObjectAt(0);
  if (call->slot() == SLOT_OF(clCloneKernel)) return first != nullptr ? first->owner : nullptr;
  const auto* image = call.Get<const cl_image_desc*>("image_desc");
  if (Object* source = image != nullptr ? FindAny(image->buffer) : nullptr) return source;
  return first;
}

bool IsInOrder(const CheckedCall& call) {
  cl_command_queue_properties bits = 0;
  if (call->slot() == SLOT_OF(clCreateCommandQueue)) {
    bits = call.Get<cl_command_queue_properties>("properties");
  } else {
    const auto* list = call.Get<const cl_queue_properties*>("properties");
    for (; list != nullptr && list[0] != 0; list += 2) {
      if (list[0] == CL_QUEUE_PROPERTIES) bits = list[1];
    }
  }
  return (bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

void DescribeMemory(const CheckedCall& call, Object& object, size_t padding) {
  MemoryState& memory = object.state.memory;
  memory.is_buffer = EndsWith(object.noun, "buffer");
  memory.flags = call.Get<cl_mem_flags>("flags");
  memory.size = call.Get<size_t>("size");
  memory.padding = padding;
  const auto* region = call.Get<const cl_buffer_region*>("buffer_create_info");
  if (region == nullptr || object.owner == nullptr) return;
  memory.origin = region->origin;
  memory.size = region->size;
  // A sub-buffer may not allow what its parent buffer forbids, so the flags of both are combined.
  memory.flags |= object.owner->state.memory.flags;
}

// The caller holds objects_lock.
Object* AddCreated(const CheckedCall& call, void* handle, ObjectKind kind, const char* noun,
                   size_t padding) {
  // The link's callback may already have retained or released this program, before the layer knew
  // the handle. Its reference count is then unknown, so the program is not tracked.
  if (call->slot() == SLOT_OF(clLinkProgram) && call.Get<uint64_t>(Role::kCallback) != 0) {
    Forget(handle);
    return nullptr;
  }
  // A device has only one default queue. A call that asks to create it again retains that queue.
  if (Object* same = FindAny(handle); same != nullptr && same->kind == kind &&
                                      kind == ObjectKind::kQueue && same->references != 0) {
    ++same->references;
    return nullptr;
  }
  Object* object = AddObject(handle, kind, noun, OwnerOfNew(call, kind));
  if (object == nullptr) return nullptr;
  object->created_at = call.call_site();
  object->creating_slot = call->slot();
  object->process = trace::RecordingProcess(os::SystemThreadId());
  if (kind == ObjectKind::kMemory) DescribeMemory(call, *object, padding);
  if (kind == ObjectKind::kQueue)
    object->state.queue = {.device = call.Get<cl_device_id>("device"),
                           .is_in_order = IsInOrder(call)};
  if (kind == ObjectKind::kProgram)
    object->state.program.is_from_source = call->slot() == SLOT_OF(clCreateProgramWithSource);
  if (call->slot() == SLOT_OF(clCreateUserEvent)) NoteUserEventCreated(*object);
  CorrectLeaks(*object, 1);
  return object;
}

// This calls the driver, so the caller must not hold objects_lock. The object needs no lock, since
// no other thread has its handle yet.
void AskAboutCreated(const CheckedCall& call, Object& object) {
  if (object.kind == ObjectKind::kContext)
    object.state.context.has_argument_info = HasArgumentInfo(object.As<cl_context>());
  if (object.kind != ObjectKind::kKernel) return;
  if (const Object* original = call.First(ObjectKind::kKernel))
    return CopyArguments(*original, object);
  if (const auto* name = call.Get<const char*>("kernel_name"))
    object.state.kernel.name = Intern(Head(name, kLongestNote));
  DescribeKernel(object);
}

// Adds the objects that the call has created. Returns the OpenCL event among them, or null.
Object* TrackCreated(const CheckedCall& call, size_t padding) {
  if (!call->succeeded() && call->function().effect == Effect::kCreates &&
      call->function().result == trace::Form::kPointer) {
    // PoCL 3.1 gives a context along with CL_DEVICE_NOT_FOUND. The program may release it, or not.
    const Locked locked(objects_lock);
    Forget(call->result<void*>());
  }
  Object* event = nullptr;
  call->ForEachCreated([&](void* handle, ObjectKind kind, const char* noun) {
    Object* object = nullptr;
    {
      const Locked locked(objects_lock);
      object = AddCreated(call, handle, kind, noun, padding);
    }
    if (object != nullptr) AskAboutCreated(call, *object);
    if (kind == ObjectKind::kEvent) event = object;
  });
  return event;
}

// Adds the platforms or root devices that the call has listed.
void TrackListed(const CheckedCall& call) {
  const size_t list = call->function().Find(Role::kObjectsOut);
  if (list == trace::kNoParameter || call->function().effect == Effect::kCreates) return;
  const ObjectKind kind = call->function().parameters[list].kind;
  const Locked locked(objects_lock);
  for (size_t item = 0; item < call->CountHandles(list); ++item) {
    const void* handle = call->HandleAt(list, item);
    const Object* known = FindAny(handle);
    if (handle == nullptr || (known != nullptr && known->kind == kind && !known->is_counted))
      continue;
    const char* noun = kind == ObjectKind::kPlatform ? "platform" : "device";
    if (Object* object = AddObject(handle, kind, noun, nullptr)) object->is_counted = false;
  }
}

bool AnswersWithHandles(cl_uint query) {
  static constexpr cl_uint kQueries[] = {CL_DEVICE_PLATFORM,
                                         CL_DEVICE_PARENT_DEVICE,
                                         CL_CONTEXT_DEVICES,
                                         CL_QUEUE_CONTEXT,
                                         CL_QUEUE_DEVICE,
                                         CL_QUEUE_DEVICE_DEFAULT,
                                         CL_MEM_CONTEXT,
                                         CL_MEM_ASSOCIATED_MEMOBJECT,
                                         CL_IMAGE_BUFFER,
                                         CL_SAMPLER_CONTEXT,
                                         CL_PROGRAM_CONTEXT,
                                         CL_PROGRAM_DEVICES,
                                         CL_KERNEL_CONTEXT,
                                         CL_KERNEL_PROGRAM,
                                         CL_EVENT_COMMAND_QUEUE,
                                         CL_EVENT_CONTEXT,
                                         CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                         CL_DEVICES_FOR_GL_CONTEXT_KHR};
  return std::ranges::find(kQueries, query) != std::end(kQueries);
}

void TrackAnswer(const CheckedCall& call) {
  const auto query = call.Get<cl_uint>("param_name");
  if (!AnswersWithHandles(query)) return;
  const auto* handles = call.Get<void* const*>("param_value");
  const auto* size_ret = call.Get<const size_t*>("param_value_size_ret");
  if (handles == nullptr) return;
  const size_t size = size_ret != nullptr ? *size_ret : call.Get<size_t>("param_value_size");
  const bool is_list = query == CL_CONTEXT_DEVICES || query == CL_PROGRAM_DEVICES;
  const size_t count = std::min<size_t>(size / sizeof(void*), is_list ? trace::kLongestList : 1);
  // With no device for an OpenGL context, a driver succeeds and writes nothing.
  if (count != 0 && os::IsReadable(handles[0], sizeof(void*))) LearnDispatchTable(handles[0]);
  const Locked locked(objects_lock);
  for (size_t index = 0; index < count; ++index) {
    // Past the end of the answer, the program's array may hold anything.
    const Object* known = FindAny(handles[index]);
    if (known != nullptr && (!is_list || known->kind == ObjectKind::kDevice))
      NoteBorrowed(handles[index]);
  }
}

void TrackSharedMemory(const CheckedCall& call) {
  if (call->slot() == SLOT_OF(clSVMAlloc) && call->result<void*>() != nullptr)
    NoteSvmAllocated(call->result<void*>(), call.Get<size_t>("size"), call.call_site());
  // If the program gives clEnqueueSVMFree a callback, that callback calls clSVMFree itself.
  if (call->slot() != SLOT_OF(clEnqueueSVMFree) || call.Get<uint64_t>(Role::kCallback) != 0) return;
  for (cl_uint index = 0; index < call.Get<cl_uint>("num_svm_pointers"); ++index)
    NoteSvmFreed(call.Get<void* const*>("svm_pointers")[index]);
}

// The caller holds objects_lock.
void Retain(Object& object) {
  if (!object.is_counted) return;
  if (object.is_destroyed) return Forget(object.As<void*>());
  if (object.references++ == 0) CorrectLeaks(object, 1);
}

}  // namespace

Tracking::Tracking(CheckedCall& call) : call_(call) {
  if (call->slot() == SLOT_OF(clSVMFree)) NoteSvmFreed(call.Get<void*>("svm_pointer"));
  const bool releases = call->function().effect == Effect::kReleases;
  if (!releases && !call->Waits()) return;
  const Locked locked(objects_lock);
  last_command_ = LastCommandOf(call);
  Object* object = call.ObjectAt(0);
  if (!releases || object == nullptr || !object->is_counted || object->references == 0) return;
  released_ = WeakReference::To(object);
  if (--object->references != 0) return;
  object->released_at = call.call_site();
  CorrectLeaks(*object, -1);
}

void Tracking::Finish(size_t padding) {
  const CheckedCall& call = call_;
  if (released_.object != nullptr) {
    const Locked locked(objects_lock);
    Object* object = released_.Get();
    if (object != nullptr && !call->succeeded()) Retain(*object);
    DestroyIfUnused(object);
    return;
  }
  Object* event = TrackCreated(call, padding);
  if (!call->succeeded()) return;
  TrackListed(call);
  TrackAnswer(call);
  TrackSharedMemory(call);
  if (const auto* name = call.Get<const char*>("func_name");
      name && call->result<void*>() != nullptr)
    NoteExtensionFunction(name);

  const bool enqueues =
      call->function().enqueues_command || call->slot() == SLOT_OF(clEnqueueMarker);
  const bool retains = call->function().effect == Effect::kRetains;
  const bool sets_event = call->slot() == SLOT_OF(clSetUserEventStatus);
  if (!enqueues && !retains && !sets_event && !call->Waits()) return;
  const Locked locked(objects_lock);
  Object* first = call.ObjectAt(0);
  if (retains && first != nullptr) Retain(*first);
  if (sets_event && first != nullptr && first->kind == ObjectKind::kEvent)
    NoteUserEventSet(*first, call.call_site());
  if (enqueues) {
    NoteEnqueued(call, event);
    TrackMappings(call);
  }
  if (call->Waits()) NoteWaited(call, last_command_ + (enqueues ? 1 : 0));
}

void NoteFailure(const CheckedCall& call) {
  const trace::Function& function = call->function();
  ObjectKind kind = function.created_kind;
  if (const size_t list = function.Find(Role::kObjectsOut); list != trace::kNoParameter)
    kind = function.parameters[list].kind;
  if (call.Get<void*>(Role::kEventOut) != nullptr) kind = ObjectKind::kEvent;
  if (kind == ObjectKind::kNone) return;
  const FailedCreation failure = {call.call_site(), call->slot()};
  const Locked locked(objects_lock);
  failed_creations[static_cast<size_t>(kind)] = failure;
}

FailedCreation LastFailedCreation(ObjectKind kind) {
  const Locked locked(objects_lock);
  return failed_creations[static_cast<size_t>(kind)];
}

}  // namespace switchyard::check
