// Defines the wrappers that the driver calls instead of the program's callbacks. A fixed table
// lists the threads that are running a callback.

#include "tools/trace/intercept/callbacks.h"

#include <atomic>
#include <new>

#include "loader/base/heap.h"
#include "loader/os/library.h"
#include "loader/os/threads.h"
#include "tools/trace/intercept/builds.h"
#include "tools/trace/intercept/hooks.h"

namespace switchyard::trace {
namespace {

// The callbacks that are running. recorder.cc says why there is no thread-local storage.
struct RunningCallback {
  std::atomic<uint32_t> thread = 0;
  const WrappedCallback* callback = nullptr;
};

constexpr size_t kMostRunning = 64;
constinit RunningCallback running[kMostRunning];
constinit std::atomic<uint32_t> running_count = 0;

// The number of running callbacks that did not fit in `running`. While it is not zero, every thread
// is treated as being inside a callback.
constinit std::atomic<uint32_t> unlisted_count = 0;

constinit std::atomic<bool> is_pinned = false;

RunningCallback* Enter(const WrappedCallback& callback) {
  ++running_count;
  const uint32_t thread = os::SystemThreadId();
  for (RunningCallback& entry : running) {
    uint32_t no_thread = 0;
    if (!entry.thread.compare_exchange_strong(no_thread, thread)) continue;
    entry.callback = &callback;
    return &entry;
  }
  ++unlisted_count;
  return nullptr;
}

void Leave(RunningCallback* entry) {
  if (entry != nullptr) {
    entry->thread = 0;
  } else {
    --unlisted_count;
  }
  --running_count;
}

template <typename Handle, typename... Rest>
void RunCallback(void* user_data, Handle object, Rest... rest) {
  WrappedCallback& callback = *static_cast<WrappedCallback*>(user_data);
  callback.object = object;
  RunningCallback* entry = Enter(callback);
  if (callback.build != nullptr)
    NoteBuildEnded(*callback.build, static_cast<cl_program>(callback.object));
  OnCallbackStart(callback);
  FromBits<void(CL_CALLBACK*)(Handle, Rest..., void*)>(callback.function)(object, rest...,
                                                                          callback.user_data);
  OnCallbackEnd(callback);
  Leave(entry);
  Release(&callback);
}

template <typename Handle>
void CL_CALLBACK OnObject(Handle object, void* callback) {
  RunCallback(callback, object);
}

void CL_CALLBACK OnEvent(cl_event event, cl_int status, void* callback) {
  RunCallback(callback, event, status);
}

void CL_CALLBACK OnSvmFree(cl_command_queue queue, cl_uint count, void* pointers[],
                           void* callback) {
  RunCallback(callback, queue, count, pointers);
}

uint64_t OwnCallbackFor(const WrappedCallback& callback) {
  if (callback.kind == CallbackKind::kEvent) return BitsOf(&OnEvent);
  if (callback.kind == CallbackKind::kSvmFree) return BitsOf(&OnSvmFree);
  if (callback.slot == SLOT_OF(clSetMemObjectDestructorCallback)) return BitsOf(&OnObject<cl_mem>);
  if (callback.slot == SLOT_OF(clSetContextDestructorCallback))
    return BitsOf(&OnObject<cl_context>);
  return BitsOf(&OnObject<cl_program>);
}

}  // namespace

CallbackKind CallbackKindOf(uint32_t slot) {
  switch (slot) {
    case SLOT_OF(clSetEventCallback):
      return CallbackKind::kEvent;
    case SLOT_OF(clSetMemObjectDestructorCallback):
    case SLOT_OF(clSetContextDestructorCallback):
    case SLOT_OF(clSetProgramReleaseCallback):
      return CallbackKind::kDestructor;
    case SLOT_OF(clBuildProgram):
    case SLOT_OF(clCompileProgram):
    case SLOT_OF(clLinkProgram):
      return CallbackKind::kBuild;
    case SLOT_OF(clEnqueueSVMFree):
      return CallbackKind::kSvmFree;
    default:
      return CallbackKind::kNone;
  }
}

WrappedCallback* WrapCallback(Call& call) {
  const size_t index = call.function().Find(Role::kCallback);
  if (call.Get<uint64_t>(index) == 0) return nullptr;
  const CallbackKind kind = CallbackKindOf(call.slot());
  if (kind == CallbackKind::kNone) return nullptr;
  const os::ErrnoAndCancelGuard guard;
  // The driver may call back after the loader has closed the layer.
  if (!is_pinned.exchange(true)) os::PinSelf();
  void* memory = Reallocate(nullptr, sizeof(WrappedCallback));
  if (memory == nullptr) return nullptr;
  auto* callback = new (memory) WrappedCallback{kind, call.slot(), call.Get<uint64_t>(index),
                                                call.Get<void*>(index + 1), call.Get<void*>(0)};
  call.Replace(index, OwnCallbackFor(*callback));
  call.Replace(index + 1, callback);
  return callback;
}

void UnwrapCallback(const Call& call, WrappedCallback* callback) {
  if (callback == nullptr || CallbackKindOf(call.slot()) == CallbackKind::kBuild) return;
  OnCallbackEnd(*callback);
  Release(callback);
}

const WrappedCallback* CurrentCallback() {
  if (running_count == 0) return nullptr;
  const uint32_t thread = os::SystemThreadId();
  for (const RunningCallback& entry : running) {
    if (entry.thread == thread) return entry.callback;
  }
  return nullptr;
}

bool IsInCallback() { return CurrentCallback() != nullptr || unlisted_count != 0; }

}  // namespace switchyard::trace
